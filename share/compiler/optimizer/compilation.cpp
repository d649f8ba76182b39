#include "share/compiler/optimizer/compilation.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <new>

#include "share/classfile/class_loader_data.hpp"
#include "share/code/method_outline.hpp"
#include "share/compiler/code_cache.hpp"
#include "share/compiler/compilation_log.hpp"
#include "share/compiler/native_engine.hpp"
#include "share/compiler/optimizer/backend/code_generator.hpp"
#include "share/compiler/optimizer/builder/graph_builder.hpp"
#include "share/compiler/optimizer/graph/graph_text.hpp"
#include "share/compiler/optimizer/installation.hpp"
#include "share/compiler/optimizer/passes/passes.hpp"
#include "share/objects/class.hpp"
#include "share/port/os_threads.hpp"
#include "share/runtime/java_stack.hpp"
#include "share/utilities/debug.hpp"
#include "share/utilities/flags.hpp"
#include "share/utilities/host.hpp"

namespace landfall::optimizer {
namespace {

/// A frame of this size, two headers and the arguments of a call fit in the stack's margin beyond the largest unchecked
/// one.
constexpr uint32_t kLargestLeafFrame = JavaStack::kMarginSlots - JavaStack::kUncheckedFrameSlots - 262;

/// Of the thread's processor time. The node limit keeps nearly every method far below it.
constexpr int64_t kLongestCompilationNanos = 5'000'000'000;

void print_graph(const Graph& graph, const Method& method) {
  if (flags().print_ideal) {
    print_output(fmt::format("{}\n{}", method.external_name(), to_text(graph)));
  }
  if (!flags().print_ideal_graph_file.empty()) {
    static std::FILE* const kFile = [] {
      std::FILE* const file = std::fopen(flags().print_ideal_graph_file.c_str(), "we");
      if (file == nullptr) {
        print_warning(fmt::format("Cannot create {}", flags().print_ideal_graph_file));
      }
      return file;
    }();
    if (kFile != nullptr) {
      std::fputs(to_graphviz(graph, method.external_name()).c_str(), kFile);
      std::fflush(kFile);
    }
  }
}

void verify_fixed_point(ValueNumbering& numbering, const Method& method) {
  if (flags().verify_iterative_gvn.find('1') == std::string::npos) {
    return;
  }
  if (const Node* const node = numbering.find_unfinished()) {
    fatal(fmt::format("Value numbering missed {} in {}", describe(*node), method.external_name()));
  }
}

bool can_compare(Type type) {
  const ValueType compared = type == Type::Int ? ValueType::I32 : ValueType::I64;
  return size_of(compared) <= size_of(kWord) &&
         std::ranges::none_of(
             std::array{Operation::SetIfEqual, Operation::SetIfLess, Operation::SetIfBelow},
             [&](Operation each) { return NativeEngine::get()->patterns().of({each, compared}).empty(); });
}

std::optional<NarrowCpu> narrow_cpu() {
  if constexpr (kWord == ValueType::I64) {
    return std::nullopt;
  }
  const auto has = [](TypedOperation operation) { return !NativeEngine::get()->patterns().of(operation).empty(); };
  return NarrowCpu{.is_big_endian = std::endian::native == std::endian::big,
                   .has_set_if_below = has({Operation::SetIfBelow, ValueType::I32}),
                   .has_sums_if_below = has(Operation::AddIfBelow) && has(Operation::SubtractIfBelow),
                   .has_high_product = has(Operation::HighProduct),
                   .has_high_product_unsigned = has(Operation::HighProductUnsigned)};
}

void generate_and_install(const CodePlan& plan, OptimizedCode& code, Task& task, uint32_t number) {
  const NativeEngine& engine = *NativeEngine::get();
  Reach reach = Reach::guess(code.source->size);
  while (true) {
    Assembler assembler = engine.new_assembler();
    Emitter emitter(assembler, engine.patterns());
    CodeGenerator generator(plan, emitter, NativeEngine::leave_stub(), reach);
    generator.generate();
    if (!assembler.finish()) {
      if (!reach.lengthen(assembler.size())) {
        throw Bailout{"a branch does not reach"};
      }
      continue;
    }
    const std::optional<uint32_t> offset =
        CodeCache::add(assembler.bytes(), *code.source->method()->holder->loader_data, generator.fault_sites());
    if (!offset) {
      throw Bailout{"the code cache is full"};
    }
    code.offset = *offset;
    code.size = static_cast<uint32_t>(assembler.size());
    CompilationLog::note_compiled(*code.source, number, assembler, CodeCache::base() + *offset,
                                  code.enters_loop() ? "%4" : "4");
    generator.links().resolve(assembler, *offset);
    return Installation::install(code, generator.links(), task.assumptions());
  }
}

void compile_or_bail_out(Task& task, uint32_t number) {
  const Method& method = *task.source().method();
  if (MethodOutline(method).has_subroutines()) {
    throw Bailout{"it has subroutines"};
  }
  const os::ThreadCpuClock clock = os::current_thread_cpu_clock();
  const int64_t deadline = os::thread_cpu_nanos(clock) + kLongestCompilationNanos;
  Graph graph(flags().max_node_limit);
  GraphBuilder(graph, task).build();
  ValueNumbering numbering(graph);
  optimize(numbering, [&] {
    verify_fixed_point(numbering, method);
    if (os::thread_cpu_nanos(clock) > deadline) {
      throw Bailout{"it takes too long"};
    }
  });
  replace_branches(numbering, can_compare);
  verify_fixed_point(numbering, method);
  print_graph(graph, method);
  const Shape shape = reshape(numbering, narrow_cpu());
  schedule(graph);
  const Allocation allocation = allocate_registers(graph, port_description()->roles);

  OptimizedCode& code = *method.holder->loader_data->arena().create<OptimizedCode>();
  code.source = &task.source();
  code.entrance = task.entrance();
  const StopTable stops(graph, allocation, code);
  const bool is_small = std::max(code.source->register_count, code.stops->register_count) <= kLargestLeafFrame;
  const BlockLayout layout(graph, allocation);
  generate_and_install({graph, allocation, layout, stops, code, task.boolean_array_class(),
                        shape.has_calls || shape.has_loops || !is_small},
                       code, task, number);
}

}  // namespace

bool compile(Task& task) {
  const CompilationLog::Timer timer;
  const Metaspace::OptimizerScope scope;
  const std::optional<uint32_t> number = NativeEngine::number_compilation();
  if (!number) {
    return false;
  }
  std::string_view reason;
  try {
    compile_or_bail_out(task, *number);
    return true;
  } catch (const Bailout& bailout) {
    reason = bailout.reason;
  } catch (const std::bad_alloc&) {
    return false;
  }
  CompilationLog::note_event(*task.source().method(), fmt::format("COMPILE SKIPPED: {}", reason));
  return false;
}

}  // namespace landfall::optimizer
