// Model to text. Each emitter is a pure function, in a file of its own.
#pragma once

#include "base/files.hpp"
#include "emit/binding.hpp"

namespace gpushim::gen {

class Parts;

// Every file of the binding's folder.
Files emit(const Binding& binding);

// The whole C headers, their parts, and the headers under the vendor's file names.
Files emit_c_headers(const Binding& binding);
Files emit_vendor_names(const Binding& binding, const Parts& parts);

std::string emit_cxx_header(const Binding& binding, const Header& header);
std::string emit_loader_header(const Binding& binding);
std::string emit_slots(const Binding& binding);
std::string emit_trace(const Binding& binding);

// shim.cpp, then extension_shim.cpp if some functions are extensions that the library does not
// export, and major.cpp if each major has a library of its own.
Files emit_c_shim(const Binding& binding);

// Defines the symbol that the loader header refers to. A program that links the shim gets it from
// major.cpp, and one that uses only the wrappers gets it from slots.cpp.
std::string emit_mark(const Binding& binding);

// Parts of slots.cpp. An SDK may be too old to have the function that gives its version.
std::string emit_description(const Binding& binding);
std::string emit_search_paths(const Binding& binding);
bool has_version_query(const Binding& binding);
std::string emit_version_query(const Binding& binding);

std::string emit_slot_declaration(const Binding& binding, const Declaration& function);

// Declares the slots that a source file may not get from the C++ header.
std::string emit_conditional_slots(const Binding& binding);

// The unnumbered headers of a default binding.
Files emit_alias_headers(const Binding& binding, const Files& numbered);

// The statements that end a call that cannot be made. `status` is an expression for its code.
std::string emit_failure(const Binding& binding, const Declaration& function,
                         const std::string& status);

// Whether those statements can only leave it to the failure handler.
bool has_no_failure_value(const Binding& binding, const Declaration& function);

// Throws if the spec names a function, a type or a code that the headers do not have.
void check_spec_against_api(const Binding& binding);

// The tables behind name(), and its overloads for one header.
bool has_status_names(const Binding& binding);

// Gives a supplement's switch, where it asks for them, a case that returns each code's name.
std::string with_status_cases(const Binding& binding, const std::string& supplement);
std::map<std::string, std::string> name_tables(const Binding& binding);  // By enumeration.
std::string emit_name_tables(const Binding& binding);
std::string emit_status_name_table(const Binding& binding);
std::string emit_name_functions(const Binding& binding, const Header& header);

// The table of extension functions: in C, in C++, and the source that fills both.
std::string emit_extension_struct(const Binding& binding);
std::string emit_extension_class(const Binding& binding);
std::string emit_extension_source(const Binding& binding);

}  // namespace gpushim::gen
