// Reads the dynamic symbol table of a loaded module, through either kind of hash table.
#ifdef __ELF__
#include "elf.hpp"

namespace gpushim::detail::os {
namespace {

using Word = std::uint32_t;

// DT_GNU_HASH. The symbols of one bucket follow each other, and the low bit of a hash ends them.
struct GnuHash {
  Word bucket_count;
  Word first_symbol;
  Word filter_size;
  Word filter_shift;

  [[nodiscard]] const Word* buckets() const {
    return reinterpret_cast<const Word*>(reinterpret_cast<const elf::Address*>(this + 1) +
                                         filter_size);
  }

  // Returns the first symbol's index that passes the test, or 0.
  template <typename Test>
  [[nodiscard]] Word find_in_bucket(Word bucket, const Test& test) const {
    const Word* hashes = buckets() + bucket_count;
    for (Word index = buckets()[bucket]; index != 0; ++index) {
      if (test(index)) return index;
      if ((hashes[index - first_symbol] & 1U) != 0) break;
    }
    return 0;
  }

  static Word hash(const char* name) {
    Word value = 5381;
    for (; *name != '\0'; ++name) value = (value * 33) + static_cast<unsigned char>(*name);
    return value;
  }
};

// DT_HASH, which is all that some old or unusual linkers write.
struct SysvHash {
  Word bucket_count;
  Word symbol_count;

  template <typename Test>
  [[nodiscard]] Word find_in_bucket(Word bucket, const Test& test) const {
    const auto* buckets = reinterpret_cast<const Word*>(this + 1);
    const Word* next = buckets + bucket_count;
    Word index = buckets[bucket];
    while (index != 0 && !test(index)) index = next[index];
    return index;
  }

  static Word hash(const char* name) {
    Word value = 0;
    for (; *name != '\0'; ++name) {
      value = (value << 4U) + static_cast<unsigned char>(*name);
      value = (value ^ ((value >> 24U) & 0xf0U)) & 0x0fffffffU;
    }
    return value;
  }
};

class SymbolTable {
 public:
  explicit SymbolTable(const Module& module)
      : gnu_(module.table<GnuHash>(DT_GNU_HASH)),
        sysv_(module.table<SysvHash>(DT_HASH)),
        symbols_(module.table<elf::Symbol>(DT_SYMTAB)),
        names_(module.table<char>(DT_STRTAB)),
        versions_(module.table<ElfW(Versym)>(DT_VERSYM)) {}

  [[nodiscard]] const elf::Symbol* find(const char* name) const {
    const Word index = gnu_ != nullptr ? find_in(gnu_, name) : find_in(sysv_, name);
    return index != 0 ? &symbols_[index] : nullptr;
  }

  [[nodiscard]] bool replaces_a_function_of(const SymbolTable& library) const {
    const auto replaces = [&](Word index) {
      const elf::Symbol& symbol = symbols_[index];
      const char* name = names_ + symbol.st_name;
      // Unrelated libraries share inline functions, which are weak, and these two of the linker's.
      return is_exported(index) && symbol.st_info == ELF64_ST_INFO(STB_GLOBAL, STT_FUNC) &&
             !equal(name, "_init") && !equal(name, "_fini") && library.find(name) != nullptr;
    };
    return gnu_ != nullptr ? has_any(gnu_, replaces) : has_any(sysv_, replaces);
  }

 private:
  // Of several versions of a symbol, all but the default one are marked as hidden.
  [[nodiscard]] bool is_exported(Word index) const {
    constexpr unsigned hidden_version = 0x8000;
    const elf::Symbol& symbol = symbols_[index];
    return symbol.st_shndx != SHN_UNDEF && ELF64_ST_BIND(symbol.st_info) != STB_LOCAL &&
           ELF64_ST_TYPE(symbol.st_info) != STT_TLS &&
           (versions_ == nullptr || (versions_[index] & hidden_version) == 0);
  }

  template <typename Hash>
  Word find_in(const Hash* table, const char* name) const {
    if (table == nullptr || table->bucket_count == 0) return 0;
    return table->find_in_bucket(Hash::hash(name) % table->bucket_count, [&](Word index) {
      return is_exported(index) && equal(names_ + symbols_[index].st_name, name);
    });
  }

  template <typename Hash, typename Test>
  static bool has_any(const Hash* table, const Test& test) {
    for (Word bucket = 0; table != nullptr && bucket < table->bucket_count; ++bucket) {
      if (table->find_in_bucket(bucket, test) != 0) return true;
    }
    return false;
  }

  const GnuHash* gnu_;
  const SysvHash* sysv_;
  const elf::Symbol* symbols_;
  const char* names_;
  const ElfW(Versym) * versions_;
};

}  // namespace

const elf::Symbol* find_definition(const Module& module, const char* name) {
  return SymbolTable(module).find(name);
}

bool replaces_a_function_of(const Module& hook, const Module& library) {
  return SymbolTable(hook).replaces_a_function_of(SymbolTable(library));
}

}  // namespace gpushim::detail::os
#endif
