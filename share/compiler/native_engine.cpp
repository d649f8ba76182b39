#include "share/compiler/native_engine.hpp"

#include <fmt/core.h>

#include <random>

#include "cpu_features.hpp"
#include "share/classfile/class_loader_data.hpp"
#include "share/compiler/code_cache.hpp"
#include "share/compiler/compilation_log.hpp"
#include "share/utilities/flags.hpp"
#include "share/utilities/log.hpp"
#include "share/utilities/words.hpp"

namespace landfall {
namespace {

constinit bool is_refused = false;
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

const NativeEngine* refuse(std::string_view reason) {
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

}  // namespace

bool NativeEngine::is_available() {
  static const bool kHasCodeCache = is_wanted() && reserve_code_cache();
  return kHasCodeCache && !AtomicAccess::load(&is_refused);
}

const NativeEngine* NativeEngine::get() {
  static const NativeEngine* const kEngine = start();
  return kEngine;
}

const NativeEngine* NativeEngine::start() {
  const CpuDescription& cpu = *port_description();
  const NativeEngine engine(usable_features(cpu), choose_patterns(cpu));
  Assembler assembler(cpu, engine.features_);
  Emitter emitter(assembler, engine.patterns_);
  const NativeStubs emitted = NativeStubs::emit(emitter);
  if (const std::optional<TypedOperation> missing = emitter.take_failure()) {
    return refuse(fmt::format("{} has no pattern for {}", cpu.file, missing->name()));
  }
  if (!assembler.finish() || CodeCache::add(assembler.bytes(), ClassLoaderData::boot()) != 0) {
    return refuse("the stubs cannot be made executable");
  }
  stubs_ = emitted;
  CompilationLog::name_code(CodeCache::base(), assembler.size(), "native stubs");
  return new NativeEngine(engine);
}

std::optional<uint32_t> NativeEngine::number_compilation() {
  const uint32_t number = AtomicAccess::fetch_then_add(&compilation_count, 1, MemoryOrder::Relaxed) + 1;
  return number <= flags().compile_limit ? std::optional(number) : std::nullopt;
}

Assembler NativeEngine::new_assembler() const {
  return {*port_description(), features_, flags().print_assembly};
}

bool NativeEngine::allows_misaligned() const {
  const auto names = split(port_description()->feature_names, ' ');
  const auto found = std::ranges::find(names, "misaligned");
  return found != names.end() && (features_ >> (found - names.begin()) & 1U) != 0;
}

uintptr_t NativeEngine::leave_stub() {
  return CodeCache::base() + stubs_.leave;
}

}  // namespace landfall
