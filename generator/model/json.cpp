#include "model/json.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/files.hpp"
#include "model/consistency.hpp"

namespace gpushim::gen {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array type_kinds{"named",    "pointer", "array", "vector",
                                "function", "struct",  "union", "enum"};
constexpr std::array declaration_kinds{
    "include", "macro", "tag", "typedef", "constant", "deleted overload", "function", "forwarder"};
constexpr int deepest_nesting = 256;

// Each record is described once, for both directions. A member at its default is not stored.
template <typename Archive>
void describe(Archive& archive, Enumerator& enumerator) {
  archive.required("name", enumerator.name);
  archive.required("value", enumerator.value);
  archive.optional("unsigned", enumerator.is_unsigned);
}

template <typename Archive>
void describe(Archive& archive, Constructor::Initialiser& initialiser) {
  archive.required("field", initialiser.field);
  archive.required("value", initialiser.value);
}

template <typename Archive>
void describe(Archive& archive, Constructor& constructor) {
  archive.optional("parameters", constructor.parameters);
  archive.optional("initialisers", constructor.initialisers);
  archive.optional("explicit", constructor.is_explicit);
  archive.optional("constexpr", constructor.is_constexpr);
  archive.optional("defaulted", constructor.is_defaulted);
}

template <typename Archive>
void describe(Archive& archive, ForeignValue& value) {
  archive.optional("number", value.number);
  archive.optional("result_types", value.result_types);
}

template <typename Archive>
void describe(Archive& archive, Layout& layout) {
  archive.required("size", layout.size);
  archive.required("alignment", layout.alignment);
  archive.optional("over_aligned", layout.over_aligned);
  archive.optional("packed", layout.packed);
  archive.optional("pack", layout.pack);
}

template <typename Archive>
void describe(Archive& archive, Parameter& parameter) {
  archive.optional("name", parameter.name);
  archive.required("type", parameter.type);
  archive.optional("default", parameter.default_value);
}

template <typename Archive>
void describe(Archive& archive, Field& field) {
  archive.optional("name", field.name);
  archive.required("type", field.type);
  archive.required("bit_offset", field.bit_offset);
  archive.optional("bit_width", field.bit_width);
  archive.optional("alignment", field.alignment);
  archive.optional("packed", field.packed);
  archive.optional("default", field.default_value);
}

template <typename Archive>
void describe(Archive& archive, Type& type) {
  archive.choice("kind", type.kind, type_kinds);
  archive.optional("name", type.name);
  archive.optional("const", type.is_const);
  archive.optional("volatile", type.is_volatile);
  archive.optional("clashes", type.clashes);
  if (type.kind != Type::Kind::named && !type.is_tag()) {
    type.inner.resize(1);
    archive.required(type.kind == Type::Kind::function ? "result" : "of", type.inner.front());
  }
  archive.optional("length", type.length);
  archive.optional("parameters", type.parameters);
  archive.optional("variadic", type.variadic);
  archive.optional("layout", type.layout);
  archive.optional("fields", type.fields);
  archive.optional("enumerators", type.enumerators);
  archive.optional("constructors", type.constructors);
  archive.optional("lacks_constructors", type.lacks_constructors);
}

template <typename Archive>
void describe(Archive& archive, Declaration& declaration) {
  archive.choice("kind", declaration.kind, declaration_kinds);
  archive.required("name", declaration.name);
  archive.optional("when", declaration.when);
  archive.optional("vendor_when", declaration.vendor_when);
  archive.optional("shown_by", declaration.shown_by);
  if (declaration.has_type()) archive.required("type", declaration.type);
  archive.optional("alignment", declaration.alignment);
  archive.optional("parameters", declaration.macro_parameters);
  archive.optional("text", declaration.text);
  archive.optional("value", declaration.value);
  archive.optional("label", declaration.label);
  archive.optional("never_returns", declaration.never_returns);
  archive.optional("since", declaration.since);
  archive.optional("since_is_first", declaration.since_is_first);
  archive.optional("retired", declaration.retired);
  archive.required("file", declaration.file);
  archive.optional("guard", declaration.guard);
  archive.optional("also_in", declaration.also_in);
}

template <typename Archive>
void describe(Archive& archive, Guard& guard) {
  archive.required("file", guard.file);
  archive.optional("parent", guard.parent);
  archive.optional("prefers_vendor", guard.prefers_vendor);
}

template <typename Archive>
void describe(Archive& archive, Omission& omission) {
  archive.choice("kind", omission.kind, Omission::kind_names);
  archive.required("name", omission.name);
  archive.required("file", omission.file);
  archive.required("reason", omission.reason);
  archive.optional("supplement", omission.supplement);
}

template <typename Archive>
void describe(Archive& archive, OtherMajor& other) {
  archive.required("releases", other.releases);
  archive.required("differing", other.differing);
}

template <typename Archive>
void describe(Archive& archive, Api& api) {
  archive.required("api", api.name);
  archive.required("version", api.version);
  archive.optional("unnumbered", api.unnumbered);
  archive.optional("includes_in_place", api.includes_in_place);
  archive.optional("minor_suffix", api.minor_suffix);
  archive.required("release", api.release);
  archive.required("views", api.views);
  archive.required("conditions", api.conditions);
  archive.required("other_majors", api.other_majors);
  archive.optional("foreign_results", api.foreign_results);
  archive.optional("foreign_values", api.foreign_values);
  archive.optional("foreign_status", api.foreign_status);
  archive.required("guards", api.guards);
  archive.required("declarations", api.declarations);
  archive.required("omitted", api.omissions);
}

template <typename Value>
concept Scalar = std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>;
template <typename Value>
concept Optional = requires(Value value) { value.has_value(); };
template <typename Value>
concept Map = requires { typename Value::mapped_type; };
template <typename Value>
concept Sequence = !Scalar<Value> && requires(Value value) { value.emplace_back(); };

struct Writer {
  Json object = Json::object();

  template <typename Value>
  static Json write(Value& value) {
    if constexpr (Scalar<Value>) {
      return value;
    } else if constexpr (std::is_same_v<Value, Version>) {
      return value.text();
    } else if constexpr (Optional<Value>) {
      return value ? write(*value) : Json();
    } else if constexpr (Map<Value>) {
      Json members = Json::object();
      for (auto& [key, member] : value) members[key] = write(member);
      return members;
    } else if constexpr (Sequence<Value>) {
      Json items = Json::array();
      for (auto& item : value) items.push_back(write(item));
      return items;
    } else {
      if constexpr (std::is_same_v<Value, Type>) {
        if (value.kind == Type::Kind::named && !value.is_const && !value.is_volatile &&
            !value.clashes) {
          return value.name;
        }
      }
      Writer writer;
      describe(writer, value);
      return std::move(writer.object);
    }
  }

  template <typename Value>
  void required(const char* key, Value& value) {
    object[key] = write(value);
  }

  template <typename Value>
  void optional(const char* key, Value& value) {
    Value blank{};
    if (Json written = write(value); written != write(blank)) object[key] = std::move(written);
  }

  template <typename Enum, typename Names>
  void choice(const char* key, Enum& value, const Names& names) {
    object[key] = names.at(static_cast<std::size_t>(value));
  }
};

struct Reader {
  const Json& object;

  template <typename Value>
  static void read(const Json& json, Value& value) {
    if constexpr (Scalar<Value>) {
      json.get_to(value);
    } else if constexpr (std::is_same_v<Value, Version>) {
      const auto version = version_in(json.get<std::string>());
      if (!version) throw Error("{} is not a version", json.dump());
      value = *version;
    } else if constexpr (Optional<Value>) {
      read(json, value.emplace());
    } else if constexpr (Map<Value>) {
      for (const auto& [key, member] : json.get_ref<const Json::object_t&>()) {
        read(member, value[key]);
      }
    } else if constexpr (Sequence<Value>) {
      for (const Json& item : json.get_ref<const Json::array_t&>())
        read(item, value.emplace_back());
    } else {
      if constexpr (std::is_same_v<Value, Type>) {
        if (json.is_string()) return read(json, value.name);
      }
      Reader reader{json};
      describe(reader, value);
    }
  }

  template <typename Value>
  void required(const char* key, Value& value) {
    read(object.at(key), value);
  }

  template <typename Value>
  void optional(const char* key, Value& value) {
    if (object.contains(key)) required(key, value);
  }

  template <typename Enum, typename Names>
  void choice(const char* key, Enum& value, const Names& names) {
    const auto name = object.at(key).get<std::string>();
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) throw Error("unknown kind \"{}\"", name);
    value = static_cast<Enum>(found - names.begin());
  }
};

std::string one_item_a_line(const Json& json) {
  if (!json.is_structured() || json.empty()) return json.dump();
  Strings lines;
  for (const auto& item : json.items()) {
    lines.push_back((json.is_object() ? Json(item.key()).dump() + ": " : "") + item.value().dump());
  }
  return fmt::format("{}\n  {}\n {}", json.is_object() ? '{' : '[', join(lines, ",\n  "),
                     json.is_object() ? '}' : ']');
}

}  // namespace

std::string to_json(const Api& api) {
  Api described = api;
  const Json json = Writer::write(described);
  std::string text =
      fmt::format(R"({{"note": "{}. Do not edit.", "format": {})", generated_mark, api_format);
  for (const auto& member : json.items()) {
    text += fmt::format(",\n \"{}\": {}", member.key(), one_item_a_line(member.value()));
  }
  return text + "\n}\n";
}

Api from_json(const std::string& text, const std::string& origin) {
  try {
    const Json json = Json::parse(text, [](int depth, Json::parse_event_t, const Json&) {
      if (depth > deepest_nesting)
        throw Error("it nests deeper than the limit of {}", deepest_nesting);
      return true;
    });
    if (json.at("format") != api_format) {
      throw Error("its format is {}, and this gpushim-gen reads format {}",
                  json.at("format").dump(), api_format);
    }
    Api api;
    Reader::read(json, api);
    check_consistency(api);
    rename_builtin_type(api, "bool", bool_type);  // gpushim 0.1.0 stored it under that name.
    return api;
  } catch (const std::exception& error) {
    throw Error("{} is not a usable api.json: {}", origin, error.what());
  }
}

}  // namespace gpushim::gen
