// The command line of gpushim-gen.
#include <CLI/CLI.hpp>

#include "commands.hpp"

namespace gpushim::gen {
namespace {

constexpr int refused = 2;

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
  diff->add_flag("--json", options.json, "Print JSON");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : refused;
  }
  return status;
}

}  // namespace
}  // namespace gpushim::gen

int main(int argc, char** argv) {
  try {
    return gpushim::gen::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "gpushim-gen: " << error.what() << '\n';
    return gpushim::gen::refused;
  }
}
