#include "tools/landfall/bench/groups.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "tools/landfall/error.hpp"
#include "tools/landfall/process.hpp"

namespace landfall::tool {

void check_benchmark_names(const fs::path& root, const Words& names) {
  Words known;
  for (const BenchmarkGroup& group : kBenchmarkGroups) {
    known.emplace_back(group.name);
    for (const fs::path& program : select_benchmarks(root, group, {})) {
      known.push_back(program.stem());
    }
  }
  for (const std::string& name : names) {
    if (std::ranges::find(known, name) == known.end()) {
      throw UsageError("no benchmark is named '{}'; there are {}", name, fmt::join(known, ", "));
    }
  }
}

std::vector<fs::path> select_benchmarks(const fs::path& root, const BenchmarkGroup& group, const Words& names) {
  std::vector<fs::path> programs;
  for (const fs::path& source : fs::directory_iterator(root / "tests/benchmarks" / group.name)) {
    const auto selects = [&](const std::string& name) { return name == group.name || name == source.stem(); };
    if (source.extension() == ".java" && (names.empty() || std::ranges::any_of(names, selects))) {
      programs.push_back(source);
    }
  }
  std::ranges::sort(programs);
  return programs;
}

Words benchmark_directive(const fs::path& source, std::string_view name) {
  const std::string start = fmt::format("// {}:", name);
  for (const std::string& line : split(read_file(source), "\r\n")) {
    if (line.starts_with(start)) {
      return split(line.substr(start.size()), " ");
    }
  }
  return {};
}

Words compile_benchmark(const Image& image, const fs::path& source) {
  const fs::path classes = image.home.parent_path() / "benchmarks" / source.stem();
  const fs::path support = source.parent_path().parent_path() / "support";
  std::string class_path = classes;
  for (const std::string& jar : benchmark_directive(source, "jars")) {
    class_path += fmt::format(":/usr/share/java/{}.jar", jar);
  }
  if (run_showing_progress({image.host_jdk / "bin/javac", "-J-XX:TieredStopAtLevel=1", "-proc:none", "-Xprefer:source",
                            "-sourcepath", support, "-cp", class_path, "-d", classes, source}) != 0) {
    throw Error("{} does not compile", source.string());
  }
  Words arguments = benchmark_directive(source, "options");
  append(arguments, {"-cp", class_path, source.stem()});
  return arguments;
}

}  // namespace landfall::tool
