#pragma once

namespace landfall {

class JavaThread;
struct Instruction;
struct Object;

namespace zero {

class Activation;

// The interpreter's two ways out. Each starts from the thread's top frame, and leaves there the position at which to
// go on: if something was thrown, that of its handler.

/// Does what the instruction's handler could not.
void take_detour(JavaThread& thread);

/// For a branch or call that found the poll armed or the stack full.
void answer_poll(JavaThread& thread);

/// Pops frames until one handles the pending exception, or an entry frame is reached.
void unwind(JavaThread& thread);

/// Pops the top frame, which holds no lock, without asking its handlers.
void pop_frame(JavaThread& thread);

/// Makes the top frame, which is optimized, one of the zero engine: at `handler`, or else where its stop says. If there
/// is no memory for its objects, the frame is popped, and that error is pending.
bool deoptimize_or_pop(JavaThread& thread, const Instruction* handler);

// quickening.cpp: instructions that name something unresolved.
void load_root(const Activation& at);
void access_field(const Activation& at);
void complete_call(const Activation& at);
void allocate_instance(const Activation& at);
void allocate_array(const Activation& at);
void allocate_multi_array(const Activation& at);
void check_type(const Activation& at);

// method_entry.cpp: the stubs, and moving to newer code.
void prepare_method(const Activation& at);
/// Whether the method has returned, to the frame's first slot. It may instead throw, or switch stacks.
bool call_native(const Activation& at);
void complete_linker(const Activation& at);
void call_reflectively(const Activation& at);
void retranslate(const Activation& at);
void note_heat(const Activation& at);

// locking.cpp
void enter_monitor(const Activation& at);
void exit_monitor(const Activation& at);
void lock_for_frame(const Activation& at, Object* object);
/// Releases the locks of the top frame, and returns how many it held.
unsigned release_frame_locks(JavaThread& thread);

}  // namespace zero
}  // namespace landfall
