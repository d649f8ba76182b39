// `landfall diverge`: the first instruction of a program whose result on a port differs from the host's.
#include "tools/landfall/build.hpp"
#include "tools/landfall/commands.hpp"
#include "tools/landfall/diverge/divergence_search.hpp"

namespace landfall::tool {
namespace {

constexpr Option kPortVmOptions{"--vm-options", "OPTIONS", "VM options for the port alone, separated by spaces"};
constexpr Option kReferenceVmOptions{"--reference-options", "OPTIONS", "VM options for the reference alone"};
constexpr Option kPortHome{"--home", "DIR", "compare this image, and build no port"};
constexpr Option kReferenceHome{"--reference-home", "DIR", "take this image as the reference (default: the host's)"};
constexpr Option kAsProgram{"--program", "PREFIXES", "also compare these classes of the JDK, such as java.math."};
constexpr Option kAsLibrary{"--library", "PREFIXES", "leave out these classes or methods of the program"};

TracedVm choose_vm(const fs::path& root, const Arguments& arguments, const Configuration& configuration,
                   const Option& home, const Option& options) {
  const Words words = split(arguments.value(options), " ");
  if (!arguments.has(home)) {
    return {configuration.port, Build(root, configuration).proven_image(), words};
  }
  return {"", Image::proven(arguments.value(home)), words};
}

std::string version_of_jdk(const Image& image) {
  for (const std::string& line : split(read_file(image.home / "release"), "\n")) {
    if (line.starts_with("JAVA_VERSION=")) {
      return line.substr(line.find('=') + 1);
    }
  }
  return "unknown";
}

int run_diverge(const fs::path& root, const Arguments& arguments) {
  if (arguments.rest().empty()) {
    throw UsageError("`diverge` needs a program to run, as in `landfall diverge --port linux-s390x -cp classes Main`");
  }
  const Configuration configuration = Configuration::from(root, arguments);
  Configuration host = Configuration::from(root, Arguments({}, {}));
  host.jdk = configuration.names_jdk_folder() ? "" : configuration.jdk;

  TracedVm reference = choose_vm(root, arguments, host, kReferenceHome, kReferenceVmOptions);
  // The zero engine is what all others must agree with. The user's options come later, and so win.
  reference.options.insert(reference.options.begin(), "-Xint");
  TracedVm port = choose_vm(root, arguments, configuration, kPortHome, kPortVmOptions);
  if (reference.name.empty() || port.name.empty() || reference.name == port.name) {
    reference.name = "the reference";
    port.name = "the port";
  }
  if (version_of_jdk(reference.image) != version_of_jdk(port.image)) {
    report_progress(fmt::format("the class libraries differ, and so may their answers: {} on {}, {} on {}",
                                version_of_jdk(reference.image), reference.name, version_of_jdk(port.image),
                                port.name));
  }
  TracedProgram program(arguments.rest(), arguments.value(kAsProgram), arguments.value(kAsLibrary));
  return static_cast<int>(DivergenceSearch(program, std::move(reference), std::move(port)).run());
}

}  // namespace

Command diverge_command() {
  return {.name = "diverge",
          .operands = "JAVA-ARGUMENTS...",
          .summary = "Run a single-threaded program here and on a port, and show the first instruction that differs.",
          .takes_port_options = true,
          .options = {kPortVmOptions, kReferenceVmOptions, kPortHome, kReferenceHome, kAsProgram, kAsLibrary},
          .run = run_diverge};
}

}  // namespace landfall::tool
