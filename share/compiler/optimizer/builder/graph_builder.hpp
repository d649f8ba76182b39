#pragma once

#include <optional>
#include <vector>

#include "share/code/liveness.hpp"
#include "share/compiler/optimizer/builder/source_flow.hpp"
#include "share/compiler/optimizer/graph/graph.hpp"

namespace landfall {

struct Intrinsic;
struct MemoryAccess;
struct ProfileCell;

namespace optimizer {

/// Makes the graph of a task, by running its register code with nodes for values.
///
/// The translator has done the inlining, and every speculation has its other way in the same register code. So to
/// deoptimize is to fill that code's registers and let the zero engine go on, and all that throws is left to it.
///
/// A register holds a float as its bits, as a slot does.
class GraphBuilder {
 public:
  GraphBuilder(Graph& graph, Task& task);

  /// Leaves the graph analyzed. Throws Bailout.
  void build();

 private:
  struct State {
    /// Null where nothing is live.
    std::vector<Node*> registers;
    /// How many more locks the frame holds than at the entry.
    int32_t lock_depth = 0;
  };

  struct Arrival {
    /// It has no end yet.
    Block* block;
    State state;
  };

  struct LoopHeader {
    Block* block;
    /// Its registers are the phis.
    State state;
  };

  /// A condition, or its opposite.
  struct Test {
    Node* condition;
    bool expected;
  };

  // graph_builder.cpp
  void enter_frame();
  void build_region(uint32_t number);
  void merge(std::span<Arrival> arrivals);
  void start_loop(uint32_t number);
  void close_loop(const LoopHeader& header, const State& state);
  void build_step();
  void resolve_types();

  Node* checkpoint();
  Node* new_checkpoint(const Instruction* resume, bool is_within_step);
  Node* append(Node* node);
  /// Appends a node at which the frame may stop, and gives the step's register its result.
  void append_stop(Node* node);
  /// A call has a type only if its result is used. Returns whether it is.
  bool write_if_live(Node* node);
  void guard(Test test, Reason reason = Reason::Exception, const void* blame = nullptr);
  void exit(Reason reason);

  Node* read(uint32_t reg, Type type);
  Node* read_any(uint32_t reg, bool is_reference);
  void write(Node* value);

  // build_control.cpp
  bool build_control();
  std::optional<Test> test_of_branch();
  Test test_of_type(Kind kind, uint32_t reg, uint32_t pointer);
  void branch(Test test);
  /// Returns the blocks for the test being true and false.
  std::pair<Block*, Block*> fork(Test test, float true_weight, float false_weight);
  void write_outcome(Test test);
  void build_switch();
  void build_return();
  void go_to(uint32_t region, State state);
  std::optional<uint32_t> run_ahead(const Region& region, State& state);
  std::optional<bool> known_outcome(const Step& step, const State& state) const;

  // build_values.cpp
  bool build_value();
  bool build_arithmetic();
  void compute(Kind kind, Type domain, Node* first, Node* second = nullptr);
  void compute_from_registers(Kind kind, Type domain);
  Node* typed(Node* bits, Type type);

  // build_memory.cpp
  bool build_memory();
  bool build_object();
  Node* non_null(Node* object);
  void check_index(Node* array, Node* index);
  Node* access(Kind kind, Access how, int64_t offset, std::initializer_list<Node*> inputs);
  Node* field(ValueType type, Node* object, int64_t offset);
  Node* element(ValueType type, Node* array, Node* index);
  void build_field_access();
  void build_element_access();
  void build_string_access();
  void build_lock(Kind kind, Node* object);

  // build_calls.cpp
  bool build_call();
  Node* argument(size_t index, Type type) { return read(code_.list_of(*step_)[index], type); }
  void call(Kind kind, Node* method, const Intrinsic* leaf);
  void add_arguments(Node* node);
  bool build_known_leaf(const Method& method);
  bool build_class_query(std::string_view name);

  // build_unsafe.cpp
  bool build_unsafe_access(const MemoryAccess& how);
  void access_heap(const MemoryAccess& how, Access mode);
  void access_outside_heap(const MemoryAccess& how, Access mode);
  void access_anywhere(const MemoryAccess& how, Access mode);
  void barrier(Operation operation);

  Node* integer(int64_t value) { return graph_.constant(Type::Int, value); }
  Node* null() { return graph_.constant(Type::Reference, 0); }
  Test is_null(Node* object) { return {graph_.floating(Kind::Equal, Type::Reference, object, null()), true}; }
  static Test opposite_of(Test test) { return {test.condition, !test.expected}; }
  uint32_t input(size_t index) const { return step_->inputs[index]; }
  uint32_t step_number() const { return static_cast<uint32_t>(step_ - code_.steps().data()); }

  Graph& graph_;
  Task& task_;
  const CodeFlow code_;
  const SourceFlow flow_;
  const LivenessTable liveness_;

  /// By region.
  std::vector<std::vector<Arrival>> arrivals_;
  std::vector<std::optional<LoopHeader>> headers_;

  const Region* region_ = nullptr;
  const Step* step_ = nullptr;
  /// Null once control has left the region.
  Block* block_ = nullptr;
  State state_;
  /// The newest, while the zero engine could still start there and come to the same place.
  Node* checkpoint_ = nullptr;
  /// What a synchronized method has locked.
  Node* method_lock_ = nullptr;
};

}  // namespace optimizer
}  // namespace landfall
