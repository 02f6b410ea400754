#include "spec_reader/spec.hpp"

#include <array>

#include "base/files.hpp"
#include "base/keywords.hpp"
#include "spec_reader/conventions.hpp"
#include "spec_reader/shared_folders.hpp"
#include "spec_reader/table.hpp"

namespace gpushim::gen {
namespace {

// These names become paths under the output folder, and appear in #include lines.
bool is_include_name(const std::string& name) {
  const std::filesystem::path path(name);
  return path.is_relative() && !contains(path, "..") &&
         name.find_first_of("<>\r\n") == std::string::npos;
}

void read_header(Table& table, Spec& spec) {
  Header header;
  table.optional("suffix", header.suffix);
  table.required("includes", header.includes);
  table.optional("cxx_includes", header.cxx_includes);
  table.optional("may_lack", header.may_lack);
  for (const std::string& file : header.may_lack)
    table.expect(contains(header.cxx_includes, file), file + " is not in cxx_includes");
  table.optional("files", header.files);
  table.optional("optional", header.optional);
  table.expect(!header.optional || !spec.headers.empty(), "the first header cannot be optional");
  table.optional("vendor_names", header.vendor_names);
  table.optional("exclusive_guard", header.exclusive_guard);
  table.expect(header.exclusive_guard.empty() ||
                   (is_identifier(header.exclusive_guard) && !spec.headers.empty()),
               "exclusive_guard names a macro, and is not for the first header");
  table.expect(!header.includes.empty(), "includes is empty");
  table.expect(is_identifier("_" + header.suffix), "a suffix is made of letters, digits and _");
  table.expect(header.suffix.empty() == spec.headers.empty(),
               "the first header has no suffix, and each other has one");
  table.expect(std::ranges::count(spec.headers, header.suffix, &Header::suffix) == 0,
               "another header has this suffix");
  for (const Strings& names : {header.includes, header.cxx_includes, header.vendor_names}) {
    table.expect(std::ranges::all_of(names, is_include_name),
                 "name each file as users include it, relative to the SDK's include folder");
  }
  spec.headers.push_back(header);
}

void read_view(Table& table, Spec& spec) {
  View view;
  table.required("name", view.name);
  table.optional("define", view.define);
  table.optional("undefine", view.undefine);
  table.optional("platform", view.platform);
  bool is_cxx = false;
  table.optional("cxx", is_cxx);
  if (is_cxx) view.language = Language::cxx17;
  table.optional("declare_everywhere", view.declare_everywhere);
  std::string version;
  table.optional("version", version);
  view.version = version_in(version);
  table.expect(version.empty() || view.version,
               "version must be a major and a minor, as in \"1.2\"");
  table.expect(std::ranges::count(spec.views, view.name, &View::name) == 0,
               "another view has this name");
  spec.views.push_back(view);
}

void read_version(Table& table, VersionSource& version) {
  table.optional("major", version.major);
  table.optional("minor", version.minor);
  table.optional("chosen_by_user", version.chosen_by_user);
  table.optional("at_least", version.at_least);
  table.optional("typedef_prefix", version.typedef_prefix);
  read_typedef_units(table, version);
  table.optional("files", version.files);
  table.optional("symbol", version.symbol);
  table.expect(!version.major.empty() || !version.files.empty() || !version.symbol.empty(),
               "version needs major, files or symbol");
}

void read_targets(Table& table, TargetSpec& targets) {
  table.required("macro", targets.macro);
  table.required("shown_by", targets.shown_by);
  table.required("major_unit", targets.major_unit);
  table.required("minor_unit", targets.minor_unit);
  table.expect(0 < targets.minor_unit && targets.minor_unit < targets.major_unit,
               "minor_unit must be at least 1, and less than major_unit");
  table.optional("define", targets.define);
  table.optional("switches", targets.switches);
}

void read_omit_rule(Table& table, OmitRule& rule) {
  table.optional("files", rule.files);
  table.optional("kinds", rule.kinds);
  table.optional("names", rule.names);
  table.required("reason", rule.reason);
  table.expect(!rule.files.empty() || !rule.kinds.empty() || !rule.names.empty(),
               "an omission needs files, kinds or names");
}

void read_supplement(Table& table, Supplement& supplement) {
  table.required("file", supplement.file);
  table.optional("starts", supplement.starts);
  table.optional("ends", supplement.ends);
  table.optional("record", supplement.record);
  table.optional("vendor_name", supplement.vendor_name);
  table.expect(is_include_name(supplement.vendor_name), "name the file as users include it");
  table.optional("wrappers", supplement.wrappers);
  table.optional("provides", supplement.provides);
  Strings places{supplement.starts, supplement.ends, supplement.record, supplement.vendor_name};
  std::erase(places, "");
  table.expect(places.size() == 1 || (places.empty() && supplement.wrappers),
               "a supplement needs one of starts, ends, record and vendor_name, or wrappers");
}

void read_places(Table& table, Places& places) {
  table.optional("names", places.names);
  for (const std::string& name : places.names) {
    const std::string fault = fault_in_library_name(name);
    table.expect(fault.empty(), fault);
  }
  table.optional("siblings", places.siblings);
  table.optional("companion", places.companion);
  table.optional("opens", places.opens);
  table.optional("may_open", places.may_open);
  table.optional("root_folders", places.root_folders);
  table.optional("folders", places.folders);
}

void read_shared_folders(Table& table, SharedFolders& shared) {
  table.optional("shared_folders", shared.files);
  table.optional("wheel", shared.wheel);
  table.expect(shared.wheel.empty() || !shared.files.empty(), "wheel needs shared_folders");
  shared.location = table.location_of("shared_folders");
}

void read_library(Table& table, LibrarySpec& library) {
  table.optional("name", library.name);
  read_places(table, library.elf);
  table.table("windows", [&](Table& inner) {
    read_places(inner, library.windows);
    inner.optional("names_by_version", library.windows.names_by_version);
  });
  table.table("macos", [&](Table& inner) { read_places(inner, library.macos); });
  read_shared_folders(table, library.shared_folders);
  table.expect(library.name.empty() || library.elf.names.empty(), "give name or names, not both");
  table.expect(!library.name.empty() || !library.elf.names.empty() ||
                   !library.windows.names.empty() || !library.macos.names.empty(),
               "the key name is missing");
  table.expect(library.name.empty() || library.name.find(".so") != std::string::npos,
               "name must be a soname, with .so in it");
  table.optional("noun", library.noun);
  table.optional("accepts", library.accepts);
  for (const auto& [major, versions] : library.accepts) {
    const auto is_version = [](const std::string& text) {
      return version_in(text, "{major}") || version_in(text);
    };
    table.expect(version_in(major, "{major}") && std::ranges::all_of(versions, is_version),
                 "accepts maps a major to versions such as \"12\" and \"11.2\"");
  }
  table.optional("basic_symbols", library.basic_symbols);
  table.optional("advice", library.advice);
  table.optional("last_minor", library.last_minor);
  table.optional("substitutes", library.substitutes);
  table.optional("static_programs", library.static_programs);
  table.table("version", [&](Table& inner) {
    VersionQuery& query = library.version.emplace();
    inner.required("function", query.function);
    inner.optional("major", query.major);
    inner.optional("minor", query.minor);
    inner.optional("selectors", query.selectors);
    inner.expect(query.selectors.empty() || (query.selectors.size() == 2 && query.major.empty()),
                 "selectors has two constants, and takes the place of major and minor");
    inner.optional("stub_status", query.stub_status);
    inner.optional("gives_major", query.gives_major);
    inner.optional("misreported", query.misreported);
    for (const auto& [version, major] : query.misreported) {
      inner.expect(
          query.gives_major && version_in(version) && version_in(major, "{major}"),
          R"(misreported needs gives_major, and maps a version to a major, as in "2.9" = "3")");
    }
  });
}

void read_failure(Table& table, FailureSpec& failure) {
  const std::map<std::string, std::string*> codes{{"status", &failure.status},
                                                  {"success", &failure.success},
                                                  {"no_library", &failure.no_library},
                                                  {"no_function", &failure.no_function}};
  for (const auto& [key, code] : codes) table.optional(key, *code);
  table.optional("value", failure.value);
  table.optional("value_by_function", failure.value_by_function);
  table.optional("status_parameter", failure.status_parameter);
  table.optional("status_macro_files", failure.status_macro_files);
  table.optional("zeroed", failure.zeroed);
  table.optional("error_strings", failure.error_strings);
  table.optional("registrations", failure.registrations);
  table.optional("no_library_by_function", failure.no_library_by_function);
  table.optional("value_by_type", failure.value_by_type);
  const bool needs_codes =
      std::ranges::any_of(codes, [](const auto& code) { return !code.second->empty(); }) ||
      !failure.status_parameter.empty() || !failure.error_strings.empty() ||
      !failure.no_library_by_function.empty() || !failure.status_macro_files.empty();
  for (const auto& code : codes) {
    if (needs_codes) table.require(code.first);
  }
}

constexpr std::array all_languages{Language::c11, Language::c99, Language::cxx17};

void read_languages(Table& top, Spec& spec) {
  Strings languages{"c11", "c99", "c++17"};
  top.optional("languages", languages);
  top.expect(!languages.empty() && languages.front() == "c11", "languages must start with c11");
  for (const std::string& language : languages) {
    if (const View view = cxx_additions_view(true); language == view.name) {
      spec.views.push_back(view);
      continue;
    }
    const auto known = std::ranges::find(all_languages, language, language_name);
    top.expect(known != all_languages.end(), "languages may hold c11, c99, c++17 and c++17-macros");
    if (known == all_languages.end()) continue;
    View view;
    view.platform = !spec.views.empty();
    view.name = view.platform ? language : "default";
    view.language = *known;
    spec.views.push_back(view);
  }
}

void read_top(Table& top, Spec& spec) {
  int format = spec_format;
  top.required("format", format);
  top.required("api", spec.api);
  top.expect(fault_in_api_name(spec.api).empty(), "api " + fault_in_api_name(spec.api));
  spec.title = spec.api;
  top.optional("title", spec.title);
  top.optional("default_major", spec.default_major);
  top.optional("report_unsupported", spec.report_unsupported);
  top.optional("only", spec.only);
  top.optional("exclude", spec.exclude);
  top.optional("arguments", spec.arguments);
  top.optional("own_headers", spec.own_headers);
  top.optional("defer_to_vendor", spec.defer_to_vendor);
  top.optional("inline_namespace", spec.inline_namespace);
  top.optional("define", spec.define);
  top.optional("conditions", spec.conditions);
  top.optional("keep_macros", spec.keep_macros);
  top.optional("stand_ins", spec.stand_ins);
  top.optional("uses", spec.uses);
  for (const auto& [file, binding] : spec.uses) {
    top.expect(is_identifier(replace_all(binding, "{major}", "0")),
               R"(uses maps a header to a binding, as in "cuda.h" = "cuda{major}")");
  }
  top.optional("also_uses", spec.also_uses);
  for (const std::string& other : spec.also_uses) {
    const auto is_same_api = [&](const auto& used) { return api_of(used.second) == api_of(other); };
    top.expect(other != api_of(other) && std::ranges::any_of(spec.uses, is_same_api),
               "also_uses names " + other + ", which is no major of an API in uses");
  }
  top.optional("guards", spec.guards);
  top.optional("switched_off_by", spec.switched_off_by);
  read_languages(top, spec);
  for (const char* key : {"header", "library"}) top.require(key);
  if (spec.default_major) top.require("version");
  top.table("version", [&](Table& table) {
    top.require("default_major");
    read_version(table, spec.version);
  });
  top.tables("header", [&](Table& table) { read_header(table, spec); });
  top.expect(!spec.headers.empty(), "there is no header");
  top.tables("view", [&](Table& table) { read_view(table, spec); });
  top.table("targets", [&](Table& table) { read_targets(table, spec.targets.emplace()); });
  top.tables("omit", [&](Table& table) { read_omit_rule(table, spec.omit.emplace_back()); });
  top.tables("supplement",
             [&](Table& table) { read_supplement(table, spec.supplements.emplace_back()); });
  top.tables("conflict", [&](Table& table) {
    Conflict& conflict = spec.conflicts.emplace_back();
    table.required("when", conflict.when);
    table.required("message", conflict.message);
  });
  top.table("library", [&](Table& table) { read_library(table, spec.library); });
  top.table("failure", [&](Table& table) { read_failure(table, spec.failure); });
  top.table("extensions", [&](Table& table) {
    table.expect(!spec.failure.status.empty(), "extensions need the status codes of [failure]");
    ExtensionSpec& extensions = spec.extensions.emplace();
    table.required("files", extensions.files);
    table.required("resolver", extensions.resolver);
    table.optional("exported", extensions.exported);
  });
  top.table("platforms", [&](Table& table) {
    PlatformSpec& platforms = spec.platforms.emplace();
    table.required("file", platforms.file);
    table.optional("since", platforms.since);
    for (const auto& [function, version] : platforms.since)
      table.expect(version_in(version).has_value(),
                   R"(since maps a function to a version such as "1.2")");
  });
  read_conventions(top, spec);
}

}  // namespace

std::string fault_in_api_name(const std::string& name) {
  if (!is_identifier(name)) return "must be a C identifier";
  // The runtime's own headers and namespaces have these names.
  const Strings taken{"detail",   "error",   "extension", "loader", "trace",
                      "override", "compute", "std",       "gpushim"};
  const bool is_taken = contains(taken, lower(name)) || is_cxx_keyword(name) || is_c_keyword(name);
  return is_taken ? "cannot be " + name + ", which C++ or gpushim has taken" : "";
}

std::string fault_in_library_name(const std::string& name) {
  const bool is_absolute = name.starts_with('/') || name.starts_with("\\\\") || name.find(':') == 1;
  if (name.empty()) return "a library's name is empty";
  return is_absolute || !contains(name, '/') ? ""
                                             : "the library " + name +
                                                   " would depend on the working directory; give "
                                                   "its file name or its absolute path";
}

std::string include_lines(const std::vector<Header>& headers, bool is_cxx) {
  std::string text;
  for (const Header& header : headers) {
    std::string lines;
    for (const Strings& files : {header.includes, is_cxx ? header.cxx_includes : Strings{}}) {
      for (const std::string& file : files) lines += fmt::format("#include <{}>\n", file);
    }
    if (header.exclusive_guard.empty()) {
      text += lines;
      continue;
    }
    // An exclusive header comes before the others' macros, and they do not see its guard.
    text =
        fmt::format("{1}#pragma push_macro(\"{0}\")\n#undef {0}\n{2}#pragma pop_macro(\"{0}\")\n",
                    header.exclusive_guard, lines, text);
  }
  return text;
}

std::string api_of(const std::string& binding) {
  const std::string name = replace_all(binding, "{major}", "");
  return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

std::string language_name(Language language) {
  constexpr std::array names{"c11", "c99", "c++17"};
  return names.at(static_cast<std::size_t>(language));
}

View cxx_additions_view(bool has_macros) {
  View view;
  view.name = has_macros ? "c++17-macros" : "c++17-additions";
  view.language = Language::cxx17;
  view.platform = true;
  view.only_adds = true;
  view.has_macros = has_macros;
  return view;
}

Spec parse_spec(const std::string& text, const std::string& origin) {
  Spec spec = default_spec();
  Table::parse(text, origin, [&](Table& top) {
    // This comes first, because another format's keys would be reported as misspelt.
    if (const auto format = top.peek_number("format"); format && *format != spec_format) {
      throw Error("{}: its format is {}, and this gpushim-gen reads format {}", origin, *format,
                  spec_format);
    }
    read_top(top, spec);
  });
  return spec;
}

Spec read_spec(const std::filesystem::path& path) {
  Spec spec = parse_spec(read_text(path), path.string());
  for (Supplement& supplement : spec.supplements) {
    supplement.text = read_text(path.parent_path() / supplement.file);
  }
  if (spec.platforms) spec.platforms->text = read_text(path.parent_path() / spec.platforms->file);
  if (!spec.own_headers.empty()) {
    const auto folder = std::filesystem::absolute(path).parent_path() / spec.own_headers;
    if (!std::filesystem::is_directory(folder))
      throw Error("{}: own_headers names {}, which is not a folder", path.string(),
                  folder.string());
    spec.arguments.insert(spec.arguments.end(), {"-idirafter", folder.lexically_normal()});
  }
  add_shared_folders(spec.library, path.parent_path());
  return spec;
}

}  // namespace gpushim::gen
