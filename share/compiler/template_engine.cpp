#include "share/compiler/template_engine.hpp"

#include <fmt/core.h>

#include <new>
#include <random>

#include "cpu_features.hpp"
#include "share/classfile/class_loader_data.hpp"
#include "share/code/intrinsics.hpp"
#include "share/compiler/code_cache.hpp"
#include "share/compiler/compilation_log.hpp"
#include "share/compiler/templates/template_compiler.hpp"
#include "share/compiler/tiers.hpp"
#include "share/objects/class.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/utilities/flags.hpp"
#include "share/utilities/log.hpp"
#include "share/utilities/words.hpp"

namespace landfall {
namespace {

/// A generous guess at the code for a byte of register code, for the reach of branches.
constexpr uint32_t kExpansion = 4;
constexpr uint32_t kFarthestReach = 1U << 26U;
/// A method with more register code than this takes long to compile, and seldom repays it.
constexpr uint32_t kLargestCode = 256 * kKilobyte;

struct Engine {
  uint32_t features;
  PatternSet patterns;
  NativeStubs stubs;
};

constinit bool is_refused = false;
constinit NativeStubs stubs{};
constinit uint32_t compilation_count = 0;

uint32_t usable_features(const CpuDescription& cpu) {
  uint32_t features = 0;
  uint32_t bit = 1;
  for (const std::string_view name : split(cpu.feature_names, ' ')) {
    const bool is_disabled = std::ranges::count(split(flags().disable_cpu_features, ','), name) != 0;
    features |= !is_disabled && CpuFeatures::has(name) ? bit : 0;
    bit <<= 1U;
  }
  return features;
}

bool is_disabled_by_name(const PatternInfo& pattern) {
  if (flags().disable_patterns.empty()) {
    return false;
  }
  const std::string operation = pattern.operation.name();
  return std::ranges::any_of(split(flags().disable_patterns, ','), [&](std::string_view name) {
    return name == operation || name == fmt::format("{}:{}", operation, pattern.line);
  });
}

/// All of them, unless an option that tests the fallback or looks for a faulty pattern says otherwise.
PatternSet choose_patterns(const CpuDescription& cpu) {
  std::mt19937 random(flags().disable_patterns_seed);
  return {cpu, [&](size_t number) {
            const PatternInfo& pattern = cpu.patterns[number];
            const bool is_essential = (info_of(pattern.operation.operation).traits & OperationInfo::kEssential) != 0;
            return (is_essential ||
                    (random() % 100 >= flags().disable_patterns_percent && number < flags().pattern_limit)) &&
                   !is_disabled_by_name(pattern);
          }};
}

const Engine* refuse(std::string_view reason) {
  log_message(LogTag::Compiler, LogLevel::Info, "Staying on the zero engine: {}", reason);
  AtomicAccess::store(&is_refused, true);
  return nullptr;
}

bool is_wanted() {
  return flags().mode != ExecutionMode::Interpreted && flags().tiered_stop_at_level > 0 &&
         port_description() != nullptr && port_description()->roles.thread.count != 0;
}

bool reserve_code_cache() {
  const bool is_reserved = CodeCache::initialize();
  if (!is_reserved) {
    refuse("the system gives no executable memory");
  }
  return is_reserved;
}

const Engine* start_engine() {
  const CpuDescription& cpu = *port_description();
  const uint32_t features = usable_features(cpu);
  const PatternSet patterns = choose_patterns(cpu);
  Assembler assembler(cpu, features);
  Emitter emitter(assembler, patterns);
  const NativeStubs emitted = NativeStubs::emit(emitter);
  if (const std::optional<TypedOperation> missing = emitter.take_failure()) {
    return refuse(fmt::format("{} has no pattern for {}", cpu.file, missing->name()));
  }
  if (!assembler.finish() || CodeCache::add(assembler.bytes(), ClassLoaderData::boot()) != 0) {
    return refuse("the stubs cannot be made executable");
  }
  stubs = emitted;
  CompilationLog::name_code(CodeCache::base(), assembler.size(), "native stubs");
  return new Engine{features, patterns, emitted};
}

/// Offsets first: a thread may come in as soon as a head or the method's entry says so.
void publish(Code& code, const TemplateCompiler& compiler, const Assembler& assembler, uint32_t offset) {
  for (const TemplateCompiler::JumpTable& table : compiler.jump_tables()) {
    std::ranges::transform(table.labels, table.words.begin(),
                           [&](Operand label) { return offset + assembler.position_of(label); });
  }
  for (const TemplateCompiler::Entrance& entrance : compiler.entrances()) {
    AtomicAccess::store(entrance.pc->mutable_word(entrance.pc->offset_of('i')), offset + entrance.position);
  }
  AtomicAccess::release_store(&code.method()->native_entry, offset);
  for (const TemplateCompiler::Entrance& entrance : compiler.entrances()) {
    const Opcode opcode = entrance.is_after_call ? Opcode::ResumeNative : Opcode::EnterNative;
    AtomicAccess::release_store(entrance.pc->mutable_word(0), Instruction::make_head(opcode, 0));
  }
}

/// For a callee that native code has had to leave to the zero engine.
void lead_to_leaf(Method& callee) {
  const Intrinsic* const intrinsic = callee.access.is_native() ? intrinsic_if_found(&callee) : nullptr;
  if (intrinsic != nullptr && intrinsic->leaf != nullptr && AtomicAccess::load(&callee.native_entry) == 0) {
    AtomicAccess::release_store(&callee.native_entry, stubs.try_leaf);
  }
}

bool compile_with(const Engine& engine, Code& code, uint32_t number) {
  const CodeFlow flow(code);
  TemplateCompiler::Plan plan{std::vector<bool>(flow.steps().size()), Assembler::kNear,
                              kExpansion * code.size + Assembler::kNear};
  while (plan.far_reach <= kFarthestReach) {
    Assembler assembler(*port_description(), engine.features, flags().print_assembly);
    Emitter emitter(assembler, engine.patterns);
    TemplateCompiler compiler(code, flow, emitter, CodeCache::base() + engine.stubs.leave, plan);
    const TemplateCompiler::Outcome outcome = compiler.compile();
    CompilationLog::note_missing(code, compiler.missing());
    if (outcome == TemplateCompiler::Outcome::Impossible) {
      return false;
    }
    if (outcome == TemplateCompiler::Outcome::PlanChanged) {
      continue;
    }
    if (!assembler.finish()) {
      plan.far_reach =
          std::max(static_cast<uint32_t>(assembler.size()), plan.near_reach == plan.far_reach ? 2 * plan.far_reach : 0);
      plan.near_reach = plan.far_reach;
      continue;
    }
    const std::optional<uint32_t> offset = CodeCache::add(assembler.bytes(), *code.method()->holder->loader_data);
    if (offset) {
      CompilationLog::note_compiled(code, number, assembler, CodeCache::base() + *offset);
      publish(code, compiler, assembler, *offset);
    }
    return offset.has_value();
  }
  return false;
}

}  // namespace

bool TemplateEngine::is_available() {
  static const bool kHasCodeCache = is_wanted() && reserve_code_cache();
  return kHasCodeCache && !AtomicAccess::load(&is_refused);
}

std::string_view TemplateEngine::execution_mode() {
  if (!is_available()) {
    return "interpreted mode";
  }
  return flags().mode == ExecutionMode::Compiled ? "compiled mode" : "mixed mode";
}

bool TemplateEngine::compile(Code& code) {
  const CompilationLog::Timer timer;
  try {
    static const Engine* const kEngine = start_engine();
    if (kEngine == nullptr || code.size > kLargestCode) {
      return false;
    }
    const uint32_t number = AtomicAccess::fetch_then_add(&compilation_count, 1, MemoryOrder::Relaxed) + 1;
    return number <= flags().compile_limit && compile_with(*kEngine, code, number);
  } catch (const std::bad_alloc&) {
    return false;
  }
}

NativeExit TemplateEngine::run(JavaThread& thread, Slot* frame, const Instruction* entrance) {
  constexpr OpcodeInfo kLayout = info_of(Opcode::ResumeNative);
  // The head was published after the offset.
  OrderAccess::loadload();
  const uint32_t callee_offset = entrance->word(kLayout.offsets[2]);
  NativeState& state = thread.native();
  state.code_base = CodeCache::base();
  state.card_base = CardTable::biased_base();
  state.position = state.code_base + entrance->word(kLayout.offsets[1]);
  state.frame = frame + callee_offset;
  if (callee_offset != 0) {
    state.result = frame[entrance->result_register()];
  }
  reinterpret_cast<void (*)(JavaThread*)>(state.code_base + (callee_offset != 0 ? stubs.resume : stubs.enter))(&thread);

  const auto reason = static_cast<NativeExit>(state.position & kNativeExitMask);
  state.position &= ~kNativeExitMask;
  if (reason == NativeExit::Unresolved) {
    Tiers::note_unresolved_exit(FrameHeader::of(state.frame).method.get(),
                                reinterpret_cast<const Instruction*>(state.position));
  } else if (reason == NativeExit::Entered) {
    lead_to_leaf(*FrameHeader::of(state.frame).method.get());
  }
  return reason;
}

}  // namespace landfall
