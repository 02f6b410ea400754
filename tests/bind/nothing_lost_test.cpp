// Whatever a real header offers is in its binding or is reported. The compilers say what it offers,
// because the scanner cannot be asked about what it overlooked.
#include <fmt/core.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>

#include "bind/bound.hpp"
#include "support/inventory.hpp"
#include "support/needs.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {
namespace {

struct Claim {
  std::string name;
  std::string code;  // One line, which compiles if the claim is true.
};

class RealHeader {
 public:
  RealHeader(const fs::path& folder, const std::string& header, const Words& options)
      : subject_(bind_subject(
            Words{folder / header, "--name", "real", "--library", "libreal.so", "--"} + options,
            folder, scratch_)),
        options_(options),
        theirs_(scratch_.write("theirs.h", "#include \"" + (folder / header).string() + "\"\n")) {
    for (const gen::Omission& omission : subject_.api.omissions) reported_.insert(omission.name);
  }

  // The claims that hold of the vendor's header and not of ours, about names that are not reported.
  Words lost_in_cxx() {
    const std::vector<Claim> claims = claims_about(words_in_own_files());
    const std::set<std::size_t> false_of_theirs = false_claims(claims, theirs_);
    REQUIRE(claims.size() - false_of_theirs.size() > 50);
    Words lost;
    for (const std::size_t index :
         false_claims(claims, subject_.folder / "include/gpushim/real.h")) {
      if (!false_of_theirs.contains(index) && !reported_.contains(claims[index].name))
        lost.push_back(claims[index].code);
    }
    return lost;
  }

  // The macros that change which functions the header declares, and that are not reported.
  Words silent_switches() {
    const Names usual = functions_with({}).value_or(Names{});
    REQUIRE_FALSE(usual.empty());
    const Names defined = inventory(theirs_, options_);
    Words silent;
    for (const std::string& name : tested_macros()) {
      if (name.starts_with('_') || defined.contains(name) || reported_.contains(name)) continue;
      if (functions_with({"-D" + name}).value_or(usual) != usual) silent.push_back(name);
    }
    return silent;
  }

 private:
  // The preprocessor's output, without the lines that come from other libraries.
  Names words_in_own_files() {
    Names words;
    bool is_own = false;
    for (const std::string& line :
         lines_of(succeed(compiler("gcc", "gnu++17") + options_ + Words{"-E", theirs_}))) {
      if (line.starts_with("# ")) {
        const std::size_t start = line.find('"') + 1;
        const fs::path file = line.substr(start, line.rfind('"') - start);
        is_own = is_bound(file.lexically_normal());
        if (is_own) own_files_.insert(file);
      } else if (is_own) {
        words.merge(gen::identifiers_in(line));
      }
    }
    return words;
  }

  [[nodiscard]] bool is_bound(const std::string& path) const {
    const gen::Header& header = subject_.spec.headers.front();
    return std::ranges::any_of(header.includes + header.files,
                               [&](const std::string& name) { return path.ends_with("/" + name); });
  }

  [[nodiscard]] std::vector<Claim> claims_about(const Names& words) const {
    std::vector<Claim> claims;
    for (const std::string& word : words)
      claims.push_back({word, fmt::format("namespace n{} {{ using ::{}; }}", claims.size(), word)});
    for (const gen::Declaration& declaration : subject_.api.declarations) {
      const std::string& name = declaration.name;
      if (declaration.is_type())
        claims.push_back({name, "static_assert(!__is_aggregate(" + name + "));"});
      if (!declaration.is_callable()) continue;
      // A call with fewer arguments compiles only if the rest have defaults.
      for (Words arguments; arguments.size() < declaration.type.parameters.size();
           arguments.emplace_back("Any{}")) {
        claims.push_back({name, fmt::format("using t{} = decltype({}({}));", claims.size(), name,
                                            gen::join(arguments, ", "))});
      }
    }
    return claims;
  }

  std::set<std::size_t> false_claims(const std::vector<Claim>& claims, const std::string& header) {
    std::string text = "struct Any { template <class T> operator T(); };\n#line 1 \"claim\"\n";
    for (const Claim& claim : claims) text += claim.code + "\n";
    const Result result = run(compiler("clang", "gnu++17") + options_ + our_headers() +
                              Words{"-fsyntax-only", "-w", "-ferror-limit=0", "-fno-spell-checking",
                                    "-fno-caret-diagnostics", "-include", header,
                                    scratch_.write("claims.cpp", text)});
    std::set<std::size_t> found;
    for (const std::string& line : lines_of(result.err)) {
      if (line.find("error: ") == std::string::npos) continue;
      if (!line.starts_with("claim:")) FAIL(line);
      found.insert(std::stoul(line.substr(line.find(':') + 1)) - 1);
    }
    return found;
  }

  [[nodiscard]] Names tested_macros() const {
    Names names;
    for (const std::string& file : own_files_) {
      for (const std::string& line : lines_of(read(file))) {
        if (gen::matches_any({"#if*", "#elif*"}, gen::replace_all(line, " ", "")))
          names.merge(gen::identifiers_in(line.substr(0, line.find("/*"))));
      }
    }
    return names;
  }

  // Returns nothing if the header does not compile so.
  std::optional<Names> functions_with(const Words& macros) {
    if (run(compiler("gcc", "gnu11") + options_ + macros +
            Words{"-fsyntax-only", "-aux-info", scratch_ / "functions", theirs_})
            .status != 0)
      return std::nullopt;
    Names names;
    for (const std::string& line : lines_of(read(scratch_ / "functions"))) {
      // A line is: /* FILE:LINE:KIND */ extern RESULT NAME (PARAMETERS);
      const std::size_t start = std::string_view("/* ").size();
      const std::string head = line.substr(0, line.find(" ("));
      if (is_bound(line.substr(start, line.find(':') - start)) &&
          head.find(" extern ") != std::string::npos)
        names.insert(head.substr(head.find_last_of(" *") + 1));
    }
    return names;
  }

  Scratch scratch_;
  Subject subject_;
  Words options_;
  std::string theirs_;
  Names reported_;
  Names own_files_;
};

}  // namespace

TEST_CASE("each name, default argument, constructor and switch of a real header is accounted for") {
  const std::string header =
      GENERATE("zlib.h", "sqlite3.h", "vulkan/vulkan.h", "level_zero/loader/ze_loader.h", "nvml.h",
               "cublas_v2.h", "cuda_runtime_api.h");
  CAPTURE(header);
  const fs::path toolkit = sdk("nvcc-13.0") / "nvidia/cu13/include";
  const std::array<fs::path, 3> folders{
      toolkit, sdk("cublas-13.1") / "targets/x86_64-linux/include", "/usr/include"};
  const auto* folder = std::ranges::find_if(
      folders, [&](const fs::path& candidate) { return fs::exists(candidate / header); });
  if (folder == folders.end()) missing(header + " is not installed");
  RealHeader real(*folder, header, {"-isystem", toolkit});
  CHECK(real.lost_in_cxx() == Words{});
  CHECK(real.silent_switches() == Words{});
}

}  // namespace gpushim::test
