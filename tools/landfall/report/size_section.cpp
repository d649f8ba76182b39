// Lines of code: each port's own, and those that ports share.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "tools/landfall/report/element.hpp"

namespace landfall::tool::report {
namespace {

constexpr std::array<std::string_view, 3> kPortParts{"toolchains/", "cpu/", "os_cpu/"};

size_t lines_of_code(const fs::path& path) {
  size_t count = 0;
  if (fs::is_directory(path)) {
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
      count += entry.path().extension() == ".md" ? 0 : lines_of_code(entry.path());
    }
    return count;
  }
  const std::string_view comment = path.extension() == ".cmake" ? "#" : "//";
  for (const std::string& line : split(read_file(path), "\r\n")) {
    const size_t start = line.find_first_not_of(" \t");
    count += start == std::string::npos || line.compare(start, comment.size(), comment) == 0 ? 0 : 1;
  }
  return count;
}

struct PortSize {
  size_t total() const { return lines[0] + lines[1] + lines[2]; }

  std::string name;
  std::array<size_t, kPortParts.size()> lines{};
};

PortSize size_of(const fs::path& root, const Port& port) {
  PortSize size{port.name, {lines_of_code(toolchain_file(root, port.name))}};
  for (const std::string& folder : port.folders) {
    size.lines.at(folder.starts_with(kPortParts[1]) ? 1 : 2) += lines_of_code(root / folder);
  }
  return size;
}

void add_shared_sizes(Element parent, const fs::path& root, const std::vector<Port>& ports) {
  std::set<std::string> folders{"share", "zero"};
  for (const char* above : {"cpu", "os", "os_cpu"}) {
    for (const fs::directory_entry& entry : fs::directory_iterator(root / above)) {
      folders.insert(entry.path().lexically_relative(root));
    }
  }
  for (const Port& port : ports) {
    std::ranges::for_each(port.folders, [&](const std::string& folder) { folders.erase(folder); });
  }
  const Element line = parent.add("p.note.never");
  line.add("strong", "Of no single port:");
  for (const std::string& folder : folders) {
    if (fs::is_directory(root / folder)) {
      const Element item = line.write(" ").add("span");
      item.add("code", folder + '/');
      item.write(fmt::format(" {}{}", format_count(lines_of_code(root / folder)), folder == "zero" ? "." : ";"));
    }
  }
}

}  // namespace

void add_size_section(Element section, const fs::path& root, const std::vector<Port>& ports) {
  std::vector<PortSize> sizes;
  std::ranges::transform(ports, std::back_inserter(sizes), [&](const Port& port) { return size_of(root, port); });
  std::ranges::sort(sizes, [](const PortSize& one, const PortSize& other) {
    return std::pair(other.total(), one.name) < std::pair(one.total(), other.name);
  });

  const Element legend = section.add("p.legend");
  for (size_t part = 0; part < kPortParts.size(); part++) {
    const Element item = legend.add("span");
    item.add(fmt::format("span.swatch.series{}", part));
    item.add("code", kPortParts[part]);
  }
  const Element chart = section.add("div.sizes");
  for (const PortSize& size : sizes) {
    chart.add("span.subject", size.name);
    const Element bar = chart.add("div.stack");
    for (size_t part = 0; part < kPortParts.size(); part++) {
      const double share = static_cast<double>(size.lines[part]) / static_cast<double>(sizes.front().total());
      bar.add(fmt::format("span.series{}", part))
          .set("style", fmt::format("width:{:.2f}%", 100 * share))
          .set("title", fmt::format("{}: {}", kPortParts[part], size.lines[part]));
    }
    chart.add("span.number", format_count(size.total()));
  }
  add_shared_sizes(section, root, ports);
}

}  // namespace landfall::tool::report
