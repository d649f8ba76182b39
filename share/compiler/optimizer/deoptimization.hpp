#pragma once

namespace landfall {

class JavaThread;
struct Instruction;

/// Turns the thread's top frame, which is at a stop of optimized code, into one of the code that it was compiled from.
/// Inlined methods share that frame too. It makes the objects that were only values, and takes their locks.
///
/// The frame goes on at `handler`, or if that is null where the stop says. If this throws, the frame is of no further
/// use.
void deoptimize(JavaThread& thread, const Instruction* handler);

}  // namespace landfall
