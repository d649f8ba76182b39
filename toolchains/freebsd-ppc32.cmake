# FreeBSD on big-endian 32-bit PowerPC, on zero/ but for the cache flush. Built with zig, not run.
include("${CMAKE_CURRENT_LIST_DIR}/../cmake/port.cmake")
landfall_port(
  CPU ppc32 BITS 32 ENDIAN big
  TRIPLE powerpc-freebsd-eabihf
)
