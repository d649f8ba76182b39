#pragma once

#include <array>
#include <initializer_list>
#include <memory_resource>
#include <span>
#include <string_view>
#include <unordered_map>

#include "share/compiler/optimizer/graph/node.hpp"

namespace landfall::optimizer {

/// Thrown to leave a method in the tier below.
struct Bailout {
  std::string_view reason;
};

/// A method in SSA form, with explicit blocks. It owns the arena of all that belongs to one compilation.
///
/// Every floating node or phi that is made, or gets another input, goes on a worklist for value numbering.
class Graph {
 public:
  /// More nodes than that are a Bailout.
  explicit Graph(uint32_t node_limit = UINT32_MAX) : node_limit_(node_limit) { new_block(); }
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph() = default;

  std::pmr::memory_resource* memory() { return &memory_; }

  template <typename T>
  List<T>* new_list() {
    return new (memory_.allocate(sizeof(List<T>))) List<T>(&memory_);
  }

  /// By id, the dead ones too.
  std::span<Node* const> nodes() const { return nodes_; }
  /// The entry is first. After analyze(), a block follows its predecessors but for back edges, and a loop is in one
  /// piece.
  std::span<Block* const> blocks() const { return blocks_; }
  /// After analyze(); the inner ones first.
  std::span<Loop* const> loops() const { return loops_; }
  std::span<Block* const> blocks_of(const Loop& loop) const {
    return blocks().subspan(loop.header->order, loop.end - loop.header->order);
  }

  // Nodes

  /// `bits` of a 32-bit type are sign-extended here.
  Node* constant(Type type, int64_t bits);
  Node* root(const KnownObject* object);
  Node* floating(Kind kind, Type domain, Node* first, Node* second = nullptr);
  Node* phi(Block* block, Type type);
  /// In no block yet.
  Node* pinned(Kind kind, Type type, std::initializer_list<Node*> inputs = {});
  Node* length_of(Node* array);
  void append(Block* block, Node* node);

  void add_input(Node* node, Node* input);
  void set_input(Node* node, size_t index, Node* input);
  void remove_input(Node* node, size_t index);
  void drop_inputs(Node* node);
  /// Makes all users of `node` use `other`, and removes it.
  void replace(Node* node, Node* other);
  void remove(Node* node);
  /// Removes whatever no effect depends on, and takes dead nodes out of the blocks.
  void sweep();

  void enqueue(Node* node);
  /// Null if the worklist is empty.
  Node* dequeue();

  // Blocks

  Block* new_block();
  void set_end(Block* block, Node* end);
  static void link(Block* from, Block* to);
  /// Takes the edge out of `to` and its phis.
  void remove_predecessor(Block* to, size_t index);

  /// Removes unreachable blocks, orders the rest, and finds dominators, loops and frequencies.
  void analyze();

 private:
  Node* create(Kind kind, Type type);
  void note_change(Node* node);
  void remove_block(Block* block);
  void estimate_frequencies();

  std::pmr::monotonic_buffer_resource memory_{size_t{64} * 1024};
  const uint32_t node_limit_;
  List<Node*> nodes_{&memory_};
  List<Block*> blocks_{&memory_};
  List<Loop*> loops_{&memory_};
  List<Node*> worklist_{&memory_};
  size_t first_queued_ = 0;
  /// By type.
  std::array<std::unordered_map<int64_t, Node*>, std::size(kTypeNames)> constants_;
  std::unordered_map<const KnownObject*, Node*> roots_;
};

}  // namespace landfall::optimizer
