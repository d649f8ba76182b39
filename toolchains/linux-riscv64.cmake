# Linux on RV64GC. Only Debian's unstable suite has JDK 17 for it.
include("${CMAKE_CURRENT_LIST_DIR}/../cmake/port.cmake")
landfall_port(
  CPU riscv64 BITS 64 ENDIAN little
  TRIPLE riscv64-linux-gnu
  DEBIAN_ARCH riscv64 DEBIAN_SUITE sid
  # QEMU's default CPU has Ztso, which few real ones have and which halves the emulator's speed.
  QEMU qemu-riscv64 QEMU_FLAGS -cpu rv64
)
