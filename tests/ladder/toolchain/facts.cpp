// Compiled to assembly, with no sysroot. The facts of the target are read from the name of the function that is called.

template <int kBits, int kIsBigEndian, int kLongAlignment, int kLockFreeWidths>
void landfall_facts();

struct AfterAByte {
  char byte;
  long long value;
};

template <int kBytes>
constexpr int kIfLockFree = __atomic_always_lock_free(kBytes, nullptr) ? kBytes : 0;

void state_facts() {
  landfall_facts<8 * sizeof(void*), __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__, __builtin_offsetof(AfterAByte, value),
                 kIfLockFree<1> + kIfLockFree<2> + kIfLockFree<4> + kIfLockFree<8>>();
}
