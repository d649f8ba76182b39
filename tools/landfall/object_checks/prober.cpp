#include "tools/landfall/object_checks/prober.hpp"

#include "tools/landfall/process.hpp"

namespace landfall::tool::object_checks {

Prober::Prober(const CheckContext& context) : context_(context), scratch_(context.scratch / "object_checks") {
  fs::create_directories(scratch_);
  // Without its packages a check says what is missing, and does what it can.
  run_showing_progress({context.root / "tools/install-packages", "object-checks"});

  write_file(scratch_ / "target.cpp", "");
  run_compiler({"-E", "-dM", scratch_ / "target.cpp", "-o", scratch_ / "target.macros"});
  const std::string macros = read_file(scratch_ / "target.macros");
  uses_clang_ = macros.find("#define __clang__ ") != std::string::npos;
  word_ = macros.find("#define __SIZEOF_POINTER__ 8") != std::string::npos ? 8 : 4;
  const std::string triple = context.port.triple.empty() ? ask_compiler("-dumpmachine") : context.port.triple;
  family_ = Family::for_triple(context.root / "cpu/families", triple, word_);
}

void Prober::run_compiler(const Words& arguments) const {
  Words command = context_.compile;
  append(command, {"-w", "-g0"});
  append(command, family_ ? family_->compile_flags : Words{});
  append(command, arguments);
  const Outcome outcome = capture(command);
  if (outcome.status != 0) {
    const Words lines = split(outcome.errors, "\n");
    const auto error = std::ranges::find_if(lines, [](const std::string& line) {
      return line.find("error") != std::string::npos || line.find("Error") != std::string::npos;
    });
    throw Error("the port's primitives do not compile: {}", error != lines.end() ? *error : outcome.errors);
  }
}

std::string Prober::ask_compiler(const std::string& option) const {
  Words command = context_.compile;
  command.push_back(option);
  const std::string output = capture(command).output;
  return output.substr(0, output.find('\n'));
}

Compiled Prober::compile(const std::string& name, const std::string& source, bool with_optimized) const {
  const fs::path file = scratch_ / (name + ".cpp");
  const fs::path optimized = scratch_ / (name + ".optimized");
  Compiled compiled;
  compiled.object = scratch_ / (name + ".o");
  write_file(file, source);
  Words arguments{"-c", file, "-o", compiled.object};
  if (with_optimized && uses_clang_) {
    run_compiler({"-S", "-emit-llvm", file, "-o", optimized});
  } else if (with_optimized) {
    arguments.push_back("-fdump-tree-optimized=" + optimized.string());
  }
  run_compiler(arguments);
  compiled.contents = read_file(compiled.object);
  compiled.optimized = with_optimized ? read_file(optimized) : "";
  return compiled;
}

std::string Prober::disassemble(const fs::path& object) const {
  Words command{"env", "LC_ALL=C",
                family_->gnu_disassembler ? ask_compiler("-print-prog-name=objdump") : "llvm-objdump-19"};
  append(command, {"-d", "-r", "-z", "--no-show-raw-insn"});
  append(command, family_->disassembler_flags);
  command.push_back(object);
  const Outcome outcome = capture(command);
  if (outcome.status != 0) {
    throw NotUnderstood("{} cannot be disassembled: {}", object.string(),
                        outcome.errors.substr(0, outcome.errors.find('\n')));
  }
  return outcome.output;
}

void Prober::mark_data_as_code(const Compiled& compiled) const {
  if (const Outcome outcome = capture({"llvm-objcopy-19", "--wildcard", "--strip-symbol=$d*", compiled.object});
      outcome.status != 0) {
    throw NotUnderstood("{} cannot be edited: {}", compiled.object.string(), outcome.errors);
  }
}

Machine& Prober::load(const Compiled& compiled) {
  if (!family_) {
    throw NotUnderstood("no file in cpu/families claims {}: docs/cpu-families.md says how to write one",
                        context_.port.triple);
  }
  if (machine_ == nullptr) {
    listing_ = std::make_unique<Listing>(*family_);
    machine_ = std::make_unique<Machine>(*family_, *listing_);
    add_libraries();
  }
  listing_->add(disassemble(compiled.object));
  return *machine_;
}

/// A primitive may call into the port's own source files, and into the compiler's library.
void Prober::add_libraries() {
  for (const std::string& folder : context_.port.folders) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(context_.root / folder)) {
      if (entry.path().extension() == ".cpp") {
        listing_->add_when_needed([this, source = entry.path()] {
          run_compiler({"-c", source, "-o", scratch_ / "callee.o"});
          return disassemble(scratch_ / "callee.o");
        });
      }
    }
  }
  listing_->add_when_needed([this] {
    const fs::path library = ask_compiler("-print-libgcc-file-name");
    return fs::is_regular_file(library) ? disassemble(library) : "";
  });
}

}  // namespace landfall::tool::object_checks
