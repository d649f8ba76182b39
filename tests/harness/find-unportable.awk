# Prints each line of the C++ files given that ties them to a CPU or an OS, and exits with 1 if there is one.
# Conditionals and includes are held to lists of what is allowed, so an unheard-of CPU or OS is caught too.

BEGIN {
  # What a conditional may ask: the build type, the compiler and the sanitizers.
  portable_condition = "^(defined|NDEBUG|LANDFALL_FEW_SUPERINSTRUCTIONS|__clang__|__clang_major__|__GNUC__|__OPTIMIZE__|__has_builtin|" \
    "__has_feature|__has_attribute|__has_cpp_attribute|__builtin_[a-z_]+|__cpp_[a-z_]+|__SANITIZE_[A-Z]+__|" \
    "LANDFALL_THREAD_SANITIZER|(address|thread|memory)_sanitizer|[0-9]+L?)$"
  # The C++ library, whose headers have no extension, and the VM's dependencies.
  portable_header = "^<([a-z_]+|jni\\.h|classfile_constants\\.h|ffi\\.h|(fmt|spdlog)/[a-z_/]+\\.h)>$"
  # The shared code, and the headers that the include path resolves to a port's or the default.
  project_header = "^\"((share|zero)/[a-z0-9_/]+|(cpu|os_cpu)_[a-z_]+)\\.[a-z]+\"$"
  target_macro = "^(__(x86_64|amd64|i[3-6]86|aarch64|arm|thumb|powerpc(64)?|PPC(64)?|s390x?|linux|unix|APPLE|MACH|" \
    "FreeBSD|NetBSD|OpenBSD|GLIBC|LP64|ILP32|BYTE_ORDER)(__)?|__(riscv|mips|loongarch|ARM_|SSE|AVX).*|_WIN(32|64)|" \
    "_LP64|__builtin_(ia32|arm|aarch64|riscv|ppc|mips|loongarch|s390)_.*)$"
}

function complain(reason) {
  print FILENAME ":" FNR ": " reason
  found = 1
}

# Calls complain() for each word of `text` that matches `pattern` as `wanted` says.
function check_words(text, pattern, wanted, reason,    words, count, position) {
  count = split(text, words, /[^A-Za-z0-9_]+/)
  for (position = 1; position <= count; position++) {
    if (words[position] != "" && (words[position] ~ pattern) == wanted) {
      complain(reason ": " words[position])
    }
  }
}

{ sub(/\r$/, "") }

/^[ \t]*#[ \t]*include/ {
  match($0, /[<"][^>"]*[>"]/)
  header = substr($0, RSTART, RLENGTH)
  if (header !~ portable_header && header !~ project_header) {
    complain("header of a CPU or OS: " header)
  }
  next
}

{
  code = $0
  gsub(/"([^"\\]|\\.)*"|\/\*[^*]*\*\//, " ", code)
  sub(/\/\/.*/, "", code)
  if (sub(/^[ \t]*#[ \t]*(el)?if(n?def)?/, "", code) || continued) {
    continued = code ~ /\\$/
    check_words(code, portable_condition, 0, "conditional")
  } else {
    check_words(code, target_macro, 1, "macro or builtin of a CPU or OS")
  }
  check_words(code, "^(asm|__asm|__asm__)$", 1, "assembly")
}

END { exit found }
