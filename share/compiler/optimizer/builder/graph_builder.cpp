// Regions, the state of the registers, and checkpoints.

#include "share/compiler/optimizer/builder/graph_builder.hpp"

#include <utility>

#include "share/objects/class.hpp"

namespace landfall::optimizer {
namespace {

void set_type(Node* node, Type type) {
  node->type = type;
  node->range = Range::of(type);
}

}  // namespace

GraphBuilder::GraphBuilder(Graph& graph, Task& task)
    : graph_(graph),
      task_(task),
      code_(task.source()),
      flow_(task, code_),
      liveness_(task.source()),
      arrivals_(flow_.region_count()),
      headers_(flow_.region_count()) {}

void GraphBuilder::build() {
  enter_frame();
  for (const uint32_t number : flow_.order()) {
    if (!arrivals_[number].empty()) {
      build_region(number);
    }
  }
  resolve_types();
  graph_.analyze();
}

void GraphBuilder::enter_frame() {
  const uint32_t entry = flow_.order().front();
  const uint32_t first_step = flow_.region(entry).first_step;
  block_ = graph_.blocks().front();
  step_ = &code_.steps()[first_step];
  state_.registers.resize(task_.source().register_count);
  liveness_.before(first_step).for_each([&](uint32_t reg, bool is_reference) {
    Node* const parameter = append(graph_.pinned(Kind::Parameter, is_reference ? Type::Reference : Type::Unknown));
    parameter->value = reg;
    if (reg == 0 && is_reference && (code_.never_null() & 1) != 0) {
      parameter->range = Range::non_null();
    }
    state_.registers[reg] = parameter;
  });
  arrivals_[entry].push_back({block_, state_});
}

void GraphBuilder::build_region(uint32_t number) {
  region_ = &flow_.region(number);
  step_ = &code_.steps()[region_->first_step];
  checkpoint_ = nullptr;
  merge(arrivals_[number]);
  arrivals_[number] = {};
  if (region_->is_loop_header) {
    start_loop(number);
  }
  for (const Step& step : flow_.steps_of(*region_)) {
    step_ = &step;
    build_step();
    if (block_ == nullptr) {
      return;
    }
  }
  go_to(region_->edges.front().region, std::move(state_));
}

void GraphBuilder::merge(std::span<Arrival> arrivals) {
  if (arrivals.size() == 1) {
    block_ = arrivals[0].block;
    state_ = std::move(arrivals[0].state);
    return;
  }
  block_ = graph_.new_block();
  state_ = {std::vector<Node*>(task_.source().register_count), arrivals[0].state.lock_depth};
  for (const Arrival& arrival : arrivals) {
    graph_.set_end(arrival.block, graph_.pinned(Kind::Goto, Type::None));
    Graph::link(arrival.block, block_);
    if (arrival.state.lock_depth != state_.lock_depth) {
      throw Bailout{"unbalanced locks"};
    }
  }
  liveness_.before(step_number()).for_each([&](uint32_t reg, bool is_reference) {
    Node* const first = arrivals[0].state.registers[reg];
    if (std::ranges::all_of(arrivals, [&](const Arrival& each) { return each.state.registers[reg] == first; })) {
      state_.registers[reg] = first;
      return;
    }
    Node* const phi = graph_.phi(block_, is_reference ? Type::Reference : Type::Unknown);
    for (const Arrival& arrival : arrivals) {
      state_.registers[reg] = arrival.state.registers[reg];
      graph_.add_input(phi, read_any(reg, is_reference));
    }
    state_.registers[reg] = phi;
  });
}

/// Every live register gets a phi, and value numbering removes those that the loop does not change.
void GraphBuilder::start_loop(uint32_t number) {
  // Going on at a Skip could lead straight back into optimized code.
  step_ += step_->opcode == Opcode::Skip ? 1 : 0;
  Node* const entry = graph_.pinned(Kind::Goto, Type::None, {checkpoint()});
  entry->pointer = task_.speculates() ? region_->blame : nullptr;
  entry->pc = step_->pc;
  graph_.set_end(block_, entry);
  Block* const header = graph_.new_block();
  Graph::link(std::exchange(block_, header), header);

  State inside{std::vector<Node*>(state_.registers.size()), state_.lock_depth};
  liveness_.before(step_number()).for_each([&](uint32_t reg, bool is_reference) {
    inside.registers[reg] = graph_.phi(header, is_reference ? Type::Reference : Type::Unknown);
    graph_.add_input(inside.registers[reg], read_any(reg, is_reference));
  });
  state_ = inside;
  headers_[number] = {header, std::move(inside)};
  checkpoint_ = nullptr;
  append(graph_.pinned(Kind::Poll, Type::None, {checkpoint()}));
}

void GraphBuilder::close_loop(const LoopHeader& header, const State& state) {
  if (state.lock_depth != header.state.lock_depth) {
    throw Bailout{"unbalanced locks"};
  }
  graph_.set_end(block_, graph_.pinned(Kind::Goto, Type::None));
  Graph::link(block_, header.block);
  const State outer = std::exchange(state_, state);
  for (uint32_t reg = 0; reg < state.registers.size(); ++reg) {
    if (Node* const phi = header.state.registers[reg]) {
      graph_.add_input(phi, read_any(reg, phi->type == Type::Reference));
    }
  }
  state_ = outer;
}

void GraphBuilder::build_step() {
  if (always_exits(*step_)) {
    return exit(Reason::Unresolved);
  }
  if (step_->is_unresolved) {
    guard(is_null(read(input(0), Type::Reference)), Reason::Unresolved);
  }
  switch (step_->opcode) {
    case Opcode::Skip:
    case Opcode::Count:
    case Opcode::CountHot:
    case Opcode::CountEdge:
    case Opcode::ProfileReceiver:
    case Opcode::ProfileClasses:
    case Opcode::AssumeFinal:
    // Each checkpoint before it has the object.
    case Opcode::KeepAlive:
      return;
    default:
      if (!build_value() && !build_memory() && !build_control() && !build_call() && !build_object()) {
        throw Bailout{"an instruction that only the lower tiers have"};
      }
  }
}

/// A phi has the type of its inputs. What is only ever copied is a whole slot.
void GraphBuilder::resolve_types() {
  std::vector<Node*> pending(graph_.nodes().begin(), graph_.nodes().end());
  const auto unify = [&](Node* node, Type type) {
    if (node->type == Type::Unknown) {
      set_type(node, type);
      pending.push_back(node);
    } else if (node->type != type) {
      throw Bailout{"a register of two types"};
    }
  };
  while (!pending.empty()) {
    Node* const node = pending.back();
    pending.pop_back();
    for (size_t index = 0; node->kind == Kind::Phi && index < node->inputs.size(); ++index) {
      if (node->type != Type::Unknown) {
        unify(node->input(index), node->type);
      } else if (node->input(index)->type != Type::Unknown) {
        unify(node, node->input(index)->type);
      }
    }
    for (Node* const user : node->users) {
      if (user->kind == Kind::Phi && node->type != Type::Unknown) {
        unify(user, node->type);
      }
    }
  }
  for (Node* const node : graph_.nodes()) {
    if (node->type == Type::Unknown) {
      set_type(node, Type::Long);
    }
  }
}

Node* GraphBuilder::new_checkpoint(const Instruction* resume, bool is_within_step) {
  Node* const node = graph_.pinned(Kind::Checkpoint, Type::None);
  List<Place>* const places = graph_.new_list<Place>();
  const LivenessTable::Live live = is_within_step ? liveness_.within(step_number()) : liveness_.before(step_number());
  node->pointer = places;
  node->inputs.reserve(live.count());
  places->reserve(live.count());
  live.for_each([&](uint32_t reg, bool is_reference) {
    graph_.add_input(node, read_any(reg, is_reference));
    places->push_back({nullptr, reg, ValueType::None});
  });
  append(node)->pc = resume;
  return node;
}

Node* GraphBuilder::checkpoint() {
  if (checkpoint_ == nullptr) {
    checkpoint_ = new_checkpoint(step_->pc, false);
  }
  return checkpoint_;
}

Node* GraphBuilder::append(Node* node) {
  node->pc = step_->pc;
  graph_.append(block_, node);
  if (node->has_effect() && node->kind != Kind::Guard && node->kind != Kind::Poll) {
    checkpoint_ = nullptr;
  }
  return node;
}

void GraphBuilder::append_stop(Node* node) {
  Node* const after = new_checkpoint(step_[1].pc, true);
  graph_.add_input(node, after);
  append(node);
  if (info_of(step_->opcode).destination != OpcodeInfo::kAbsent) {
    // A handler may want the register's old value, and the next instruction the new one.
    after->value = write_if_live(node) ? step_->result + 1 : 0;
  }
}

bool GraphBuilder::write_if_live(Node* node) {
  const LivenessTable::Live live = liveness_.before(step_number() + 1);
  const bool is_live = live.contains(step_->result);
  if (is_live && node->is_call()) {
    set_type(node, live.is_reference(step_->result) ? Type::Reference : Type::Unknown);
  }
  write(is_live ? node : nullptr);
  return is_live;
}

void GraphBuilder::guard(Test test, Reason reason, const void* blame) {
  Node* const node = append(graph_.pinned(Kind::Guard, Type::None, {test.condition, checkpoint()}));
  node->expected = test.expected;
  node->reason = reason;
  node->pointer = blame;
}

void GraphBuilder::exit(Reason reason) {
  Node* const node = graph_.pinned(Kind::Exit, Type::None, {checkpoint()});
  node->reason = reason;
  node->pc = step_->pc;
  graph_.set_end(std::exchange(block_, nullptr), node);
}

Node* GraphBuilder::read_any(uint32_t reg, bool is_reference) {
  Node* const value = state_.registers[reg];
  if (value == nullptr || (!value->is_constant() && is_reference != (value->type == Type::Reference))) {
    throw Bailout{"a register that is not set"};
  }
  // The instruction for the constant zero also makes null.
  return is_reference && value->is_constant() ? null() : value;
}

Node* GraphBuilder::read(uint32_t reg, Type type) {
  Node* const value = read_any(reg, type == Type::Reference);
  if (type == Type::Reference) {
    return value;
  }
  if (value->type == Type::Unknown) {
    set_type(value, integer_like(type));
  } else if (value->type != integer_like(type)) {
    throw Bailout{"a register of two types"};
  }
  return typed(value, type);
}

/// An older checkpoint would keep the register's old value alive beside the new one.
void GraphBuilder::write(Node* value) {
  if (checkpoint_ != nullptr && std::ranges::count(checkpoint_->places(), step_->result, &Place::position) != 0) {
    checkpoint_ = nullptr;
  }
  state_.registers[step_->result] = value;
}

}  // namespace landfall::optimizer
