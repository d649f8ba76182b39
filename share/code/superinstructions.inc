// The measured sequences as SUPERINSTRUCTION(name, opcodes...).

#define SEQUENCE_2(a, b) SUPERINSTRUCTION(a##_##b, Opcode::a, Opcode::b)
#define SEQUENCE_3(a, b, c) SUPERINSTRUCTION(a##_##b##_##c, Opcode::a, Opcode::b, Opcode::c)
#define SEQUENCE_4(a, b, c, d) SUPERINSTRUCTION(a##_##b##_##c##_##d, Opcode::a, Opcode::b, Opcode::c, Opcode::d)
#if defined(NDEBUG) && !defined(LANDFALL_FEW_SUPERINSTRUCTIONS)
#include "share/code/sequences.inc"
#else
// With assertions or sanitizers, hundreds of them take a compiler many minutes and gigabytes. Two keep the mechanism
// in use.
SEQUENCE_2(AddIntLiteral, IfLessInt)
SEQUENCE_3(GetReferenceField, ArrayLength, IfLessInt)
#endif
#undef SEQUENCE_2
#undef SEQUENCE_3
#undef SEQUENCE_4
