// The tracer's file, on Linux and macOS.
#if defined(GPUSHIM_TRACING) && !defined(_WIN32)
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cerrno>
#include <initializer_list>
#ifdef __linux__
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#endif

#include "../../support/text.hpp"
#include "../../support/version.hpp"
#include "../trace_file.hpp"

namespace gpushim::detail::trace {
namespace {

// Out of the way, so that the program's own files get the numbers that they would have had.
constexpr int preferred_descriptor = 200;
constexpr int milliseconds_for_a_reader = 1000;

// The locks are on bytes that no log reaches. The last two ranges have a byte for each process.
constexpr off_t most_processes = off_t{1} << 31;
constexpr off_t writing_process = off_t{1} << 62;
constexpr off_t writing_tracers = writing_process + most_processes;
constexpr off_t claims = writing_tracers + most_processes;

// A lock of this kind belongs to an open file, which a forked child shares. One of F_SETLK belongs
// to a process, whose plugins share it.
#ifdef F_OFD_SETLK
constexpr int lock_for_open_file = F_OFD_SETLK;
#else
constexpr int lock_for_open_file = F_SETLK;
#endif

int descriptor_of(const File& file) { return static_cast<int>(file.handle); }

enum class Locking : std::uint8_t { done, held_by_another, unsupported };

Locking set_lock(const File& file, int command, short type, off_t start, off_t length = 1) {
  struct flock range{};
  range.l_type = type;
  range.l_whence = SEEK_SET;
  range.l_start = start;
  range.l_len = length;
  if (fcntl(descriptor_of(file), command, &range) == 0) return Locking::done;
  return errno == EAGAIN || errno == EACCES ? Locking::held_by_another : Locking::unsupported;
}

File file_of(const struct stat& status, int descriptor) {
  return {S_ISREG(status.st_mode) ? File::Kind::regular : File::Kind::stream, descriptor,
          static_cast<std::uint64_t>(status.st_dev), static_cast<std::uint64_t>(status.st_ino)};
}

File file_at(int descriptor) {
  struct stat status;
  return fstat(descriptor, &status) == 0 ? file_of(status, descriptor) : File{};
}

File file_at(const char* path) {
  struct stat status;
  return stat(path, &status) == 0 ? file_of(status, -1) : File{};
}

bool has_same_inode(const File& file) {
#if defined(SYS_statx) && defined(STATX_INO)
  // fstat asks for the file's times too, after which Linux makes the next write record exact ones.
  // That costs more than the write itself.
  struct statx status;
  if (syscall(SYS_statx, file.handle, "", long{AT_EMPTY_PATH}, long{STATX_INO}, &status) == 0) {
    return status.stx_ino == file.inode &&
           makedev(status.stx_dev_major, status.stx_dev_minor) == file.device;
  }
#endif
  return file_at(descriptor_of(file)).is_same_as(file);
}

File borrow(int descriptor) {
  File file = file_at(descriptor);
  if (file.kind != File::Kind::none) file.kind = File::Kind::borrowed;
  return file;
}

// The host may open the tracer's file too, or a new one that gets its inode. So the tracer marks
// its own open file, with a setting that has no effect without O_ASYNC.
#ifdef F_SETSIG
void mark_as_ours(int descriptor) { fcntl(descriptor, F_SETSIG, SIGURG); }
bool lacks_our_mark(int descriptor) {
  const int mark = fcntl(descriptor, F_GETSIG);
  return mark >= 0 && mark != SIGURG;
}
#else
void mark_as_ours(int /*descriptor*/) {}
bool lacks_our_mark(int /*descriptor*/) { return false; }
#endif

File open_own(const char* path, File::Kind kind, Access access, int flags, int wanted_descriptor) {
  // If the tracer could read a pipe, the pipe would fill up after its real reader had left.
  flags |= kind == File::Kind::stream ? O_WRONLY : O_RDWR;
  const int appending = access == Access::append ? O_APPEND : 0;
  const int opened = open(path, flags | appending | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, 0666);
  if (opened < 0) return {};
  int descriptor = fcntl(opened, F_DUPFD_CLOEXEC, wanted_descriptor);
  if (descriptor < 0) descriptor = fcntl(opened, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(opened);
  if (descriptor < 0) return {};
  fcntl(descriptor, F_SETFL, appending);  // This also ends O_NONBLOCK.
  mark_as_ours(descriptor);
  return file_at(descriptor);
}

bool is_pending(int signal) {
  sigset_t pending;
  return sigpending(&pending) == 0 && sigismember(&pending, signal) == 1;
}

void discard_if_pending(int signal) {
  if (!is_pending(signal)) return;
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  sigwait(&only, &signal);
}

// Calls `write_from` with the count of bytes written so far, until that is all of them.
template <typename Write>
bool write_quietly(const Uninterrupted& scope, std::size_t size, const Write& write_from) {
  // A signal that is already pending is the host's, and ours merges with it.
  const bool had_sigpipe = scope.host_blocks(SIGPIPE) && is_pending(SIGPIPE);
  const bool had_sigxfsz = scope.host_blocks(SIGXFSZ) && is_pending(SIGXFSZ);
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = write_from(done);
    if (count <= 0) {
      const int error = count < 0 ? errno : 0;
      if (error == EPIPE && !had_sigpipe) discard_if_pending(SIGPIPE);
      if (error == EFBIG && !had_sigxfsz) discard_if_pending(SIGXFSZ);
      return false;
    }
    done += static_cast<std::size_t>(count);
  }
  return true;
}

}  // namespace

File standard_error() { return borrow(STDERR_FILENO); }

File open_log(const char* path, Access access) {
  const File existing = file_at(path);
  for (const char* folder : {"/dev/fd/", "/proc/self/fd/"}) {
    if (const char* number = after_prefix(path, folder)) {
      const File named = borrow(parse_version(number).major);
      if (named.is_same_as(existing)) return named;
    }
  }
  for (const int descriptor : {STDERR_FILENO, STDOUT_FILENO}) {
    if (const File standard = borrow(descriptor); standard.is_same_as(existing)) return standard;
  }
  for (int waited = 0;; ++waited) {
    const File file = open_own(path, existing.kind, access, O_CREAT, preferred_descriptor);
    const bool lacks_a_reader = file.kind == File::Kind::none && errno == ENXIO;
    if (!lacks_a_reader || waited == milliseconds_for_a_reader) return file;
    sleep_a_millisecond();
  }
}

bool is_still_open(const File& file) {
  return has_same_inode(file) &&
         (file.kind == File::Kind::borrowed || !lacks_our_mark(descriptor_of(file)));
}

bool reopen_log(File& file, const char* path, Access access) {
  // With its old number, it cannot be mistaken for the descriptor of another plugin's tracer.
  const int wanted = file.handle >= 0 ? descriptor_of(file) : preferred_descriptor;
  File again = open_own(path, file.kind, access, 0, wanted);
  if (again.is_same_as(file)) {
    file = again;
    return true;
  }
  if (again.kind != File::Kind::none) close_log(again);
  return false;
}

void close_log(File& file) {
  close(descriptor_of(file));
  file.handle = -1;
}

bool has_room(const File& file) {
  pollfd wanted{descriptor_of(file), POLLOUT, 0};
  if (file.kind == File::Kind::regular || poll(&wanted, 1, 0) != 0) return true;
  // A write does not wait if it is going to fail.
  const int flags = fcntl(wanted.fd, F_GETFL);
  return (flags & O_NONBLOCK) != 0 || (flags & O_ACCMODE) == O_RDONLY;
}

void append(const Uninterrupted& scope, const File& file, const char* text, std::size_t size) {
  write_quietly(scope, size, [&](std::size_t done) {
    return ::write(descriptor_of(file), text + done, size - done);
  });
}

bool write_at(const Uninterrupted& scope, const File& file, std::uint64_t offset, const char* text,
              std::size_t size) {
  return write_quietly(scope, size, [&](std::size_t done) {
    return pwrite(descriptor_of(file), text + done, size - done, static_cast<off_t>(offset + done));
  });
}

bool read_at(const File& file, std::uint64_t offset, char* text, std::size_t size) {
  return pread(descriptor_of(file), text, size, static_cast<off_t>(offset)) ==
         static_cast<ssize_t>(size);
}

std::uint64_t size_of(const File& file) {
  return static_cast<std::uint64_t>(lseek(descriptor_of(file), 0, SEEK_END));
}

void cut_at(const File& file, std::uint64_t size) {
  // Making a file longer could raise SIGXFSZ.
  if (size_of(file) <= size) return;
  [[maybe_unused]] const int status = ftruncate(descriptor_of(file), static_cast<off_t>(size));
}

bool try_lock(const File& file) {
  const off_t tracers_here = writing_tracers + getpid();
  if (set_lock(file, lock_for_open_file, F_WRLCK, tracers_here) == Locking::held_by_another)
    return false;
  if (set_lock(file, F_SETLK, F_WRLCK, writing_process) != Locking::held_by_another) return true;
  set_lock(file, lock_for_open_file, F_UNLCK, tracers_here);
  return false;
}

void unlock(const File& file) {
  set_lock(file, F_SETLK, F_UNLCK, writing_process);
  set_lock(file, lock_for_open_file, F_UNLCK, writing_tracers + getpid());
}

bool is_claimed(const File& file) {
  if (set_lock(file, lock_for_open_file, F_WRLCK, claims, most_processes) ==
      Locking::held_by_another)
    return true;
  set_lock(file, lock_for_open_file, F_UNLCK, claims, most_processes);
  return false;
}

bool claim(const File& file) {
  if (set_lock(file, lock_for_open_file, F_WRLCK, claims + getpid()) != Locking::done) return false;
  // On most file systems a mapping keeps the file open, and so keeps the lock, even after a daemon
  // has closed every descriptor. It is never unmapped.
  [[maybe_unused]] const void* page =
      mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE, descriptor_of(file), 0);
  return true;
}

}  // namespace gpushim::detail::trace
#endif
