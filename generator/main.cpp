// The command line of gpushim-gen.
#include <CLI/CLI.hpp>

#include "base/error.hpp"
#include "base/files.hpp"
#include "emit/emit.hpp"
#include "model/json.hpp"
#include "scan/scan.hpp"

namespace gpushim::gen {
namespace {

constexpr int refused = 2;

struct Options {
  std::string spec;
  std::string sdk;
  std::string release;
  std::string api;
  std::string out;
};

Api scan_sdk(const Spec& spec, const Options& options) {
  Api api = scan(spec, options.sdk);
  if (!options.release.empty()) api.release = options.release;
  return api;
}

CLI::App& add_command(CLI::App& app, const char* name, const char* summary, Options& options) {
  CLI::App& command = *app.add_subcommand(name, summary);
  command.add_option("spec", options.spec, "The API's TOML spec")->required();
  return command;
}

void add_sdk_options(CLI::App& command, Options& options) {
  command.add_option("--sdk", options.sdk, "A folder that has the headers under it")->required();
  command.add_option("--release", options.release, "The SDK's version, as the output names it");
}

void add_scan(CLI::App& app, Options& options) {
  CLI::App& command = add_command(app, "scan", "Read an SDK's headers into an api.json", options);
  add_sdk_options(command, options);
  command.add_option("--out", options.out, "The file to write")->required();
  command.callback([&] {
    write_files({}, {{options.out, to_json(scan_sdk(read_spec(options.spec), options))}});
  });
}

void add_emit(CLI::App& app, Options& options) {
  CLI::App& command = add_command(app, "emit", "Write a binding from an api.json", options);
  command.add_option("api", options.api, "The api.json")->required();
  command.add_option("--out", options.out, "The binding's folder")->required();
  command.callback([&] {
    const Spec spec = read_spec(options.spec);
    write_folder(options.out, emit(from_json(read_file(options.api), options.api), spec));
  });
}

void add_generate(CLI::App& app, Options& options) {
  CLI::App& command = add_command(app, "generate", "Scan, then emit", options);
  add_sdk_options(command, options);
  command.add_option("--out", options.out, "The binding's folder")->required();
  command.callback([&] {
    const Spec spec = read_spec(options.spec);
    write_folder(options.out, emit(scan_sdk(spec, options), spec));
  });
}

int run(int argc, char** argv) {
  CLI::App app("Generates lazy bindings from C headers.", "gpushim-gen");
  app.set_version_flag("--version", GPUSHIM_VERSION);
  app.require_subcommand(1);
  Options options;
  add_scan(app, options);
  add_emit(app, options);
  add_generate(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : refused;
  }
  return 0;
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
