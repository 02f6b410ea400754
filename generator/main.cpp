// The command line of gpushim-gen.
#include <CLI/CLI.hpp>
#include <new>

#include "base/watchdog.hpp"
#include "commands.hpp"

namespace gpushim::gen {
namespace {

// A repeated option takes one value at a time, so that it cannot swallow a header.
void add_bind_options(CLI::App& command, BindRequest& request) {
  const auto repeated = [&](const char* name, Strings& values, const char* help) {
    return command.add_option(name, values, help)->allow_extra_args(false);
  };
  command.add_option("header", request.headers, "The library's headers")->required();
  command.add_option("--name", request.name, "The binding's name, as in <gpushim/NAME.h>")
      ->required();
  repeated("--library", request.libraries,
           "A file name to load, such as libz.so.1; may be repeated")
      ->required();
  command.add_option("--out", request.out, "The binding's folder")->required();
  repeated("--on-failure", request.on_failure,
           "What a call that cannot be made returns: VALUE, TYPE=VALUE or FUNCTION=VALUE. Without "
           "one it aborts");
  repeated("--only", request.only, "Bind only these functions: globs, or a file that lists them");
  repeated("--exclude", request.exclude, "Leave out these functions");
  repeated("--own", request.own, "A glob for included headers that are the library's own");
  repeated("--foreign", request.foreign, "A glob for included headers that are not");
  command.add_option("--write-spec", request.write_spec, "Also save the options as a spec");
  command.add_option("--depfile", request.depfile,
                     "Also write the headers read, as a rule for Make");
  command.footer("What follows -- goes to clang: -I, -D and the like.");
}

void add_bundle_options(CLI::App& command, Options& options) {
  command
      .add_option("binding", options.bindings,
                  "A binding such as cuda or hip6, or a folder that bind wrote")
      ->required();
  command.add_option("--out", options.out, "The folder for gpushim.h and gpushim.cpp")->required();
  command.add_option("--only", options.only, "A file that lists the functions to keep");
  command.add_option("--from", options.from,
                     "A gpushim source tree to take the runtime and the bindings from");
}

CLI::App& with_spec(CLI::App* command, Options& options, const char* output) {
  command->add_option("spec", options.spec, "The API's TOML spec")->required();
  command->add_option("--out", options.out, output)->required();
  return *command;
}

CLI::App& with_sdk(CLI::App& command, Options& options) {
  command.add_option("--sdk", options.sdk, "A folder that has the headers under it")->required();
  command.add_option("--release", options.release, "The SDK's version, as the output names it");
  return command;
}

int run(int argc, char** argv) {
  CLI::App app("Generates lazy bindings from C headers.", "gpushim-gen");
  app.set_version_flag("--version", GPUSHIM_VERSION);
  app.require_subcommand(1);
  Options options;
  int status = 0;
  const auto command = [&](const char* name, int (*action)(const Options&), const char* summary) {
    return app.add_subcommand(name, summary)->callback([&, action] { status = action(options); });
  };
  with_sdk(with_spec(command("scan", run_scan, "Read an SDK's headers into an api.json"), options,
                     "The file to write"),
           options);
  with_spec(command("emit", run_emit, "Write a binding from an api.json"), options,
            "The binding's folder")
      .add_option("api", options.api, "The api.json")
      ->required();
  with_sdk(with_spec(command("generate", run_generate, "Scan, then emit"), options,
                     "The binding's folder"),
           options);
  with_sdk(with_spec(command("upgrade", run_upgrade,
                             "Generate into a folder of bindings, and print what changed"),
                     options, "The folder that holds the bindings"),
           options)
      .add_option("--earlier", options.earlier, "The api.json of an earlier SDK; may be repeated");
  CLI::App* diff = command("diff", run_diff, "Compare two api.json files; exits with 1 on a break");
  diff->add_option("old", options.old_api, "The older api.json")->required();
  diff->add_option("new", options.api, "The newer api.json")->required();
  diff->add_option("--spec", options.spec, "A spec whose [abi] table replaces the default one");
  diff->add_flag("--json", options.json, "Print JSON");
  add_bind_options(*command("bind", run_bind, "Write a binding from any C library's headers"),
                   options.bind);
  add_bundle_options(
      *command("bundle", run_bundle, "Write bindings as one header and one source file"), options);
  if (argc > 1 && std::string_view(argv[1]) == "bind") {
    char** const end = argv + argc;
    char** const mark = std::find(argv, end, std::string_view("--"));
    if (mark != end) options.bind.arguments = {mark + 1, end};
    argc = static_cast<int>(mark - argv);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : refused_status;
  }
  return status;
}

}  // namespace
}  // namespace gpushim::gen

int main(int argc, char** argv) {
  // libclang is built without exceptions, so std::bad_alloc must not pass through it.
  std::set_new_handler(gpushim::gen::exit_for_lack_of_memory);
  try {
    return gpushim::gen::run(argc, argv);
  } catch (const std::bad_alloc&) {
    gpushim::gen::exit_for_lack_of_memory();
  } catch (const std::exception& error) {
    std::cerr << "gpushim-gen: " << error.what() << '\n';
    return gpushim::gen::refused_status;
  }
}
