#include "share/compiler/optimizer/graph/graph_text.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <bit>
#include <utility>

#include "share/objects/class.hpp"

namespace landfall::optimizer {
namespace {

std::string literal(const Node& constant) {
  switch (constant.type) {
    case Type::Long:
      return fmt::format("{}L", constant.value);
    case Type::Float:
      return fmt::format("{}F", std::bit_cast<float>(static_cast<int32_t>(constant.value)));
    case Type::Double:
      return fmt::format("{}D", std::bit_cast<double>(constant.value));
    case Type::Reference:
      return "null";
    default:
      return fmt::format("{}", constant.value);
  }
}

std::string attributes(const Node& node) {
  constexpr std::string_view kOrders[] = {"", " opaque", " volatile"};
  if (node.access.type != ValueType::None) {
    return fmt::format(" [{} {}{}]", name_of(node.access.type), node.value,
                       kOrders[static_cast<size_t>(node.access.order)]);
  }
  const bool names_class = node.kind == Kind::Virtual || node.is_allocation() ||
                           (node.kind >= Kind::IsInstance && node.kind <= Kind::HasClass);
  if (const Class* const klass = names_class ? node.as<const Class>() : node.known_class()) {
    return fmt::format(" [{}]", klass->name->view());
  }
  if (node.kind == Kind::Parameter) {
    return fmt::format(" [{}]", node.value);
  }
  return node.kind == Kind::Guard && !node.expected ? " [not]" : "";
}

template <typename Namer>
std::string line_of(const Node& node, const Namer& name) {
  const bool has_value = node.type != Type::None || node.kind == Kind::Checkpoint;
  std::string line = has_value ? fmt::format("{} = {}", name(node), node.info().name) : node.info().name;
  if (const Type shown = node.is_floating() ? node.domain : node.type; shown != Type::None) {
    line += fmt::format(".{}", kTypeNames[static_cast<size_t>(shown)]);
  }
  line += attributes(node);
  std::string_view separator = " ";
  for (const Node* const input : node.inputs) {
    line += std::exchange(separator, ", ");
    line += input->is_constant() ? literal(*input) : name(*input);
  }
  return line;
}

class Printer {
 public:
  explicit Printer(const Graph& graph) : numbers_(graph.nodes().size()), is_printed_(graph.nodes().size()) {}

  std::vector<std::string> lines_of(const Block& block) {
    lines_.clear();
    for (const List<Node*>* const nodes : {&block.phis, &block.nodes}) {
      for (const Node* const node : *nodes) {
        print(*node);
      }
    }
    for (const Block* const successor : block.successors) {
      for (const Node* const phi : successor->phis) {
        if (!phi->is_dead()) {
          print_if_floating(*phi->input(successor->index_of(&block)));
        }
      }
    }
    print(*block.end);
    std::string_view separator = " -> ";
    for (const Block* const successor : block.successors) {
      lines_.back() += fmt::format("{}b{}", std::exchange(separator, ", "), successor->order);
    }
    return lines_;
  }

 private:
  void print_if_floating(const Node& node) {
    if (node.is_floating() && !node.is_constant()) {
      print(node);
    }
  }

  void print(const Node& node) {
    if (node.is_dead() || is_printed_[node.id]) {
      return;
    }
    is_printed_[node.id] = true;
    if (node.kind != Kind::Phi) {
      for (const Node* const input : node.inputs) {
        print_if_floating(*input);
      }
    }
    lines_.push_back(line_of(node, [this](const Node& named) {
      uint32_t& number = numbers_[named.id];
      number = number != 0 ? number : ++count_;
      return fmt::format("v{}", number - 1);
    }));
  }

  /// By id, plus one.
  std::vector<uint32_t> numbers_;
  std::vector<bool> is_printed_;
  std::vector<std::string> lines_;
  uint32_t count_ = 0;
};

std::string quoted(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    escaped += character == '"' || character == '\\' ? "\\" : "";
    escaped += character;
  }
  return escaped;
}

std::string label_of(const Block& block) {
  std::string label = fmt::format("b{}", block.order);
  std::string_view separator = " <- ";
  for (const Block* const predecessor :
       block.predecessors.size() > 1 ? block.predecessors : std::span<Block* const>()) {
    label += fmt::format("{}b{}", std::exchange(separator, ", "), predecessor->order);
  }
  return label + ":";
}

}  // namespace

std::string to_text(const Graph& graph) {
  Printer printer(graph);
  std::string text;
  for (const Block* const block : graph.blocks()) {
    text += fmt::format("{}\n  {}\n", label_of(*block), fmt::join(printer.lines_of(*block), "\n  "));
  }
  return text;
}

std::string to_graphviz(const Graph& graph, std::string_view title) {
  Printer printer(graph);
  std::string text = fmt::format("digraph \"{}\" {{\n  node [shape=box fontname=monospace]\n", quoted(title));
  for (const Block* const block : graph.blocks()) {
    text += fmt::format("  b{} [label=\"{} {:.3g}\\l", block->order, label_of(*block), block->frequency);
    for (const std::string& line : printer.lines_of(*block)) {
      text += quoted(line) + "\\l";
    }
    text += "\"]\n";
    for (const Block* const successor : block->successors) {
      text += fmt::format("  b{} -> b{}\n", block->order, successor->order);
    }
  }
  return text + "}\n";
}

std::string describe(const Node& node) {
  return line_of(node, [](const Node& named) { return fmt::format("n{}", named.id); });
}

}  // namespace landfall::optimizer
