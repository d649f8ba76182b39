// The kinds of node: KIND(name, signature, traits). `kinds.hpp` explains the columns.

// Leaves. The value of a Constant is its bits, sign-extended, and zero for null. A Root is an object that is never
// null.
KIND(Constant, "T=", kLeaf)
KIND(Root, "R=", kLeaf)
// An object that escape analysis has taken apart. Only checkpoints refer to it.
KIND(Virtual, "R=", kLeaf)

// Arithmetic, in the order of the low-level operations. An integer divided by zero gives zero, and so does its
// remainder.
KIND(Add, "T=TT", kCommutative)
KIND(Subtract, "T=TT", kPure)
KIND(Multiply, "T=TT", kCommutative)
KIND(Divide, "T=TT", kPure)
KIND(Remainder, "T=TT", kPure)
KIND(ShiftLeft, "T=TI", kPure)
KIND(ShiftRight, "T=TI", kPure)
KIND(ShiftRightUnsigned, "T=TI", kPure)
KIND(And, "T=TT", kCommutative)
KIND(Or, "T=TT", kCommutative)
KIND(Xor, "T=TT", kCommutative)
KIND(RotateLeft, "T=TI", kPure)
KIND(Minimum, "T=TT", kCommutative)
KIND(Maximum, "T=TT", kCommutative)
KIND(Negate, "T=T", kPure)
KIND(Absolute, "T=T", kPure)
KIND(SquareRoot, "T=T", kPure)
KIND(RoundDown, "T=T", kPure)
KIND(RoundUp, "T=T", kPure)
KIND(RoundToEven, "T=T", kPure)
KIND(LeadingZeros, "I=T", kPure)
KIND(TrailingZeros, "I=T", kPure)
KIND(BitCount, "I=T", kPure)
KIND(IsEqual, "I=TT", kCommutative)
KIND(IsLess, "I=TT", kPure)
KIND(IsBelow, "I=TT", kPure)

// -1, 0 or 1. A NaN gives -1 in the first and 1 in the second, which is the one for integers.
KIND(CompareLow, "I=TT", kPure)
KIND(CompareHigh, "I=TT", kPure)

// Conversions. A half float is a short.
KIND(SignExtend, "L=I", kPure)
KIND(ZeroExtend, "L=I", kPure)
KIND(Truncate, "I=L", kPure)
KIND(ToByte, "I=I", kPure)
KIND(ToChar, "I=I", kPure)
KIND(ToShort, "I=I", kPure)
KIND(FromInt, "T=I", kPure)
KIND(FromLong, "T=L", kPure)
KIND(ToInt, "I=T", kPure)
KIND(ToLong, "L=T", kPure)
KIND(FloatToDouble, "D=F", kPure)
KIND(DoubleToFloat, "F=D", kPure)
KIND(HalfToFloat, "F=I", kPure)
KIND(FloatToHalf, "I=F", kPure)
KIND(FromBits, "T=S", kPure)
KIND(ToBits, "S=T", kPure)

// What split_longs() makes. The first five are the low-level operations; a Join takes the lower half first.
KIND(HighProduct, "I=II", kCommutative)
KIND(HighProductUnsigned, "I=II", kCommutative)
KIND(JoinBits, "D=II", kPure)
KIND(LowBits, "I=D", kPure)
KIND(HighBits, "I=D", kPure)
KIND(Join, "L=II", kPure)
KIND(HighHalf, "I=L", kPure)

// Conditions, which only branches and guards use. `Below` is unsigned, and `NoBit` is `(a & b) == 0`.
KIND(Equal, "I=TT", kCondition | kCommutative)
KIND(Less, "I=TT", kCondition)
KIND(AtMost, "I=TT", kCondition)
KIND(Below, "I=TT", kCondition)
KIND(NoBit, "I=TT", kCondition | kCommutative)
// About an object and the node's class, or its method at the offset `value` in the object's class. Null only `Fits`.
KIND(IsInstance, "I=R", kCondition)
KIND(Fits, "I=R", kCondition)
KIND(HasClass, "I=R", kCondition)
KIND(HasMethod, "I=R", kCondition)
KIND(HasFinalizer, "I=R", kCondition)
// Whether an array can hold a value as it is. That of bytes may be one of booleans.
KIND(HoldsReference, "I=RR", kCondition)
KIND(HoldsByte, "I=RI", kCondition)

// What the frame's slot `value` holds on entry.
KIND(Parameter, "", kPinned)
// An input for each predecessor of its block.
KIND(Phi, "", kPinned)
// All that the zero engine needs to go on at `pc`; see Place. If `value` is not zero, the result of the node that
// uses it goes to the register `value - 1`.
KIND(Checkpoint, "", kPinned)

// Reads, of objects that are known not to be null. A Load takes an object and perhaps an index; see Access.
KIND(Length, "", kPinned)
KIND(ClassOf, "", kPinned)
KIND(Load, "", kPinned)
KIND(CurrentThread, "", kPinned)
// The Narrow pointer to a receiver's method: by the offset `value` in its class, or by a Selector. The second
// deoptimizes if the selection has yet to be made.
KIND(SelectVirtual, "", kPinned)
KIND(SelectInterface, "", kEffect | kHasCheckpoint)

// Each takes what a Load does, and then one value, or an expected and a desired one.
KIND(Store, "", kEffect)
KIND(Exchange, "", kEffect | kOrdersMemory)
KIND(FetchAndAdd, "", kEffect | kOrdersMemory)
KIND(CompareAndExchange, "", kEffect | kOrdersMemory)
// Outside the heap: each takes an address as a word, and the second a value. At a bus error they deoptimize.
KIND(LoadOutside, "", kEffect | kHasCheckpoint)
KIND(StoreOutside, "", kEffect | kHasCheckpoint)
// The barrier that publishes an object; and the low-level operation `value`, across which no access moves.
KIND(Publish, "", kEffect)
KIND(Barrier, "", kEffect | kOrdersMemory)

// Deoptimizes unless its condition is as `expected`.
KIND(Guard, "", kEffect | kHasCheckpoint)

// The nodes at which the frame can be at a safepoint.
KIND(Poll, "", kEffect | kStops)
KIND(New, "", kEffect | kStops)
KIND(NewArray, "", kEffect | kStops)
KIND(NewMultiArray, "", kEffect | kStops)
KIND(MonitorEnter, "", kEffect | kStops | kOrdersMemory)
KIND(MonitorExit, "", kEffect | kStops | kOrdersMemory)
// Takes the Narrow pointer to a method, and its arguments. If the node points to an Intrinsic, that leaf is tried
// first.
KIND(Call, "", kEffect | kStops | kOrdersMemory)
// A call of a function of its arguments alone, such as Math.sin.
KIND(PureCall, "", kEffect | kStops)
// The same operands, for the leaf of an interface's method. It deoptimizes if the leaf declines.
KIND(LeafCall, "", kEffect | kHasCheckpoint | kOrdersMemory)

// The ends of blocks. A Goto into a loop has a checkpoint, for the guards that move out of the loop. A Branch goes to
// the first successor if its condition holds, and a Switch if no case does. An Exit always deoptimizes.
KIND(Goto, "", kEffect)
KIND(Branch, "", kEffect)
KIND(Switch, "", kEffect)
KIND(Return, "", kEffect)
KIND(Exit, "", kEffect | kHasCheckpoint)

// What has been removed.
KIND(Dead, "", kPinned)
