// scripts/fetch-sdks and scripts/regenerate when Debian's suites move on. A copy of the scripts
// runs the real apt against a fake mirror of local files.
#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/config.hpp"
#include "support/needs.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;

// A local port that refuses connections, because it is bound and does not listen.
class ClosedPort {
 public:
  ClosedPort() : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    socklen_t size = sizeof address;
    REQUIRE(bind(socket_, reinterpret_cast<sockaddr*>(&address), size) == 0);
    REQUIRE(getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size) == 0);
    url = fmt::format("http://127.0.0.1:{}", ntohs(address.sin_port));
  }
  ClosedPort(const ClosedPort&) = delete;
  ClosedPort& operator=(const ClosedPort&) = delete;
  ~ClosedPort() { close(socket_); }

  std::string url;

 private:
  int socket_;
};

// The SDK gpu-7.2.4 is pinned to libgpu-dev, from the suites "experimental" and "sid".
class FakeDebian {
 public:
  FakeDebian() {
    if (!fs::exists("/usr/bin/apt-get")) missing("apt is not installed");
    fs::copy(config::source / "scripts", scratch / "scripts", fs::copy_options::recursive);
    pin("libgpu-dev=7.2.4*");
    program("bin/dpkg-query", "echo installed");
    // The mirror is not signed, and apt reads none of the machine's settings.
    scratch.write("apt.conf", fmt::format(R"(Dir::Etc "{}"; Acquire::Retries 0;
        Acquire::http::Proxy "DIRECT"; Acquire::AllowInsecureRepositories true;
        APT::Get::AllowUnauthenticated true; APT::Architecture amd64;)",
                                          scratch / "etc"));
    for (const char* folder : {"etc/apt.conf.d", "etc/preferences.d"})
      fs::create_directories(scratch / folder);
    for (const char* suite : {"experimental", "sid"}) add(suite, "other", "1.0");
  }

  void pin(const std::string& packages) {
    scratch.write("scripts/sdks.txt", "gpu-7.2.4 debian:experimental,sid " + packages +
                                          "\nother-1.0 debian:sid other=1.0\n");
  }

  std::string program(const std::string& file, const std::string& text) {
    fs::permissions(scratch.write(file, "#!/bin/sh\n" + text + "\n"), fs::perms::owner_all);
    return scratch / file;
  }

  // The package has one file, which has the package's name and holds its version.
  void add(const std::string& suite, const std::string& name, const std::string& version,
           const std::string& depends = "other") {
    const std::string control = fmt::format(
        "Package: {}\nVersion: {}\nArchitecture: amd64\nDepends: {}\nMaintainer: none\n"
        "Description: none\n",
        name, version, depends);
    const std::string folder = suite + "/" + name + "_" + version;
    scratch.write(folder + "/DEBIAN/control", control);
    scratch.write(folder + "/" + name, version);
    const std::string deb = scratch.write("mirror/" + folder + ".deb", "");
    succeed({"dpkg-deb", "--nocheck", "-Znone", "--build", scratch / folder, deb});

    std::string& index = indexes_[suite];
    index += fmt::format("{}Filename: {}.deb\nSize: {}\nSHA256: {}\n\n", control, folder,
                         fs::file_size(deb), digest(deb));
    const std::string path = "main/binary-amd64/Packages";
    scratch.write(
        "mirror/dists/" + suite + "/Release",
        fmt::format("Suite: {}\nDate: Mon, 01 Jan 2024 00:00:00 UTC\nSHA256:\n {} {} {}\n", suite,
                    digest(scratch.write("mirror/dists/" + suite + "/" + path, index)),
                    index.size(), path));
  }

  // Adds libgpu-dev, and the library that it needs in the very same version.
  void release(const std::string& suite, const std::string& version) {
    add(suite, "libgpu", version);
    add(suite, "libgpu-dev", version, "libgpu (= " + version + ")");
  }

  [[nodiscard]] Result script(const std::string& name, const Words& arguments) const {
    return run(Words{scratch / ("scripts/" + name)} + arguments,
               {"PATH=" + scratch / "bin" + ":/usr/bin:/bin", "APT_CONFIG=" + scratch / "apt.conf",
                "GPUSHIM_CACHE=" + scratch / "cache", "GPUSHIM_DEBIAN_MIRROR=" + mirror,
                "GPUSHIM_GEN=" + scratch / "generator-that-echoes"});
  }

  // Returns what the script says.
  std::string fetch(int expected_status = 0) const {
    const Result result = script("fetch-sdks", {"gpu-7.2.4"});
    INFO(result.err);
    REQUIRE(result.status == expected_status);
    return result.err;
  }

  Scratch scratch;
  std::string mirror = "copy:" + scratch / "mirror";
  const fs::path sdk = scratch / "cache/sdks/gpu-7.2.4";
  const fs::path gone = scratch / "cache/sdks/gpu-7.2.4.gone";

 private:
  static std::string digest(const std::string& file) {
    return words_of(succeed({"sha256sum", file})).at(0);
  }

  std::map<std::string, std::string> indexes_;
};

}  // namespace

TEST_CASE(
    "a row for exports keeps a library's symbols, and neither its file nor its dependencies") {
  FakeDebian debian;
  debian.release("sid", "7.2.4-2");
  const std::string library = debian.scratch.write("sid/libbig_7.2.4-1/usr/lib/libbig.so.1.0", "");
  succeed({"gcc", "-shared", "-Wl,-soname,libbig.so.1", "-o", library,
           debian.scratch.write("big.c", "void big_call(void) {}\n")});
  debian.add("sid", "libbig", "7.2.4-1", "libabsent");
  debian.scratch.write(
      "scripts/sdks.txt",
      "gpu-7.2.4 debian:sid libgpu-dev=7.2.4*\ngpu-7.2.4 debian+exports:sid libbig=7.2.4*\n");
  debian.fetch();
  CHECK(read(debian.sdk / "usr/lib/libbig.so.1.exports") == "big_call\n");
  CHECK_FALSE(fs::exists(debian.sdk / "usr/lib/libbig.so.1.0"));
  CHECK(read(debian.sdk / "libgpu") == "7.2.4-2");
}

TEST_CASE("a pin that has moved to the next suite is still exact, with its own dependencies") {
  FakeDebian debian;
  debian.release("experimental", "7.3.0-1~exp1");
  debian.release("sid", "7.2.4-2");
  CHECK_THAT(debian.fetch(), !ContainsSubstring("stands in"));
  CHECK(read(debian.sdk / "libgpu-dev") == "7.2.4-2");
  CHECK(read(debian.sdk / "libgpu") == "7.2.4-2");
  CHECK_FALSE(fs::exists(debian.sdk / ".stand-in"));
}

TEST_CASE("the newest version of the same major stands in for a pin that is gone") {
  FakeDebian debian;
  debian.release("experimental", "70.0-1");
  debian.release("experimental", "7.9.0-1");
  debian.release("sid", "7.10.0-1");
  const std::string reason =
      "debian:experimental,sid has no libgpu-dev=7.2.4*, so 7.10.0-1 stands in\n";
  CHECK_THAT(debian.fetch(), ContainsSubstring(reason));
  CHECK(read(debian.sdk / "libgpu") == "7.10.0-1");
  CHECK(read(debian.sdk / ".stand-in") == reason);

  // A later run says so again, and needs no mirror.
  fs::remove_all(debian.scratch / "mirror");
  CHECK(debian.fetch() == "fetch-sdks: gpu-7.2.4: " + reason);
}

TEST_CASE("an SDK whose major has left the suites is recorded as gone, until it is back") {
  FakeDebian debian;
  debian.release("experimental", "8.0.0-1");
  debian.release("sid", "6.4.3-5");
  CHECK_THAT(debian.fetch(), ContainsSubstring("no other version of that major"));
  CHECK_THAT(read(debian.gone), ContainsSubstring("has no libgpu-dev=7.2.4*"));
  CHECK_FALSE(fs::exists(debian.sdk));

  SECTION("in a suite") {
    debian.release("sid", "7.2.4-1");
    debian.fetch();
    CHECK(read(debian.sdk / "libgpu") == "7.2.4-1");
  }
  SECTION("as a copy of your own") {
    debian.scratch.write("mine/libgpu", "mine");
    CHECK(debian.script("fetch-sdks", {"--use", "gpu-7.2.4", debian.scratch / "mine"}).status == 0);
    CHECK(read(debian.sdk / "libgpu") == "mine");
  }
  CHECK_FALSE(fs::exists(debian.gone));
}

TEST_CASE("an SDK whose dependencies have left the suites is gone too") {
  FakeDebian debian;
  debian.add("experimental", "libgpu-dev", "7.2.4-1", "libllvm21");
  debian.fetch();
  CHECK_THAT(read(debian.gone),
             ContainsSubstring("cannot meet the dependencies of libgpu-dev=7.2.4-1"));
  CHECK_FALSE(fs::exists(debian.sdk));
}

TEST_CASE("a failed download does not pass for a pin that is gone") {
  FakeDebian debian;
  debian.release("experimental", "7.2.4-1");
  debian.release("sid", "7.1.0-1");
  const ClosedPort port;
  SECTION("the mirror does not answer") { debian.mirror = port.url; }
  SECTION("one suite's index is missing") {
    fs::remove(debian.scratch / "mirror/dists/experimental/main/binary-amd64/Packages");
  }
  SECTION("a package's file is missing") {
    fs::remove(debian.scratch / "mirror/experimental/libgpu_7.2.4-1.deb");
  }
  CHECK_THAT(debian.fetch(1),
             ContainsSubstring("Failed to fetch") && ContainsSubstring("cannot fetch gpu-7.2.4"));
  CHECK(fs::is_empty(debian.sdk.parent_path()));
}

TEST_CASE("an exact copy in the cache is not lost when its rows change and its pin is gone") {
  FakeDebian debian;
  debian.scratch.write(debian.sdk / "libgpu", "7.2.4-1");
  debian.scratch.write(debian.sdk / ".pins", "other rows");
  debian.release("sid", "7.3.0-1");
  CHECK_THAT(debian.fetch(), ContainsSubstring("gpu-7.2.4.earlier"));
  CHECK(read(debian.sdk / "libgpu") == "7.3.0-1");
  CHECK(read(debian.sdk.string() + ".earlier/libgpu") == "7.2.4-1");
}

TEST_CASE("scripts/regenerate scans no stand-in, says so, and regenerates the rest") {
  FakeDebian debian;
  SECTION("with a stand-in") { debian.release("sid", "7.3.0-1"); }
  SECTION("with none") {}
  debian.program("generator-that-echoes", R"sh(echo "$1 ${2##*/} ${4##*/}")sh");
  debian.scratch.write("scripts/bindings.txt", R"(gpu7 gpu gpu-7.2.4
gpu1 gpu other-1.0
dated1 dated other-1.0 gpu-7.2.4
plain1 plain other-1.0
)");
  for (const std::string api : {"gpu", "dated", "plain"})
    debian.scratch.write("generator/specs/" + api + ".toml", "");
  const Result result = debian.script("regenerate", {});
  CHECK(result.status == 1);
  CHECK(lines_of(result.out) ==
        Words{"upgrade gpu.toml other-1.0", "upgrade plain.toml other-1.0"});
  CHECK_THAT(result.err, ContainsSubstring("has no libgpu-dev=7.2.4*") &&
                             ContainsSubstring("not regenerating gpu7, which needs exactly") &&
                             ContainsSubstring("not regenerating dated, which needs exactly"));
}

}  // namespace gpushim::test
