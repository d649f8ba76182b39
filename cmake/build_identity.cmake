# Script: writes the C++ source OUTPUT, which names this build of the VM by a digest of the files listed in OBJECTS.
cmake_minimum_required(VERSION 3.25)

file(STRINGS "${OBJECTS}" objects ENCODING UTF-8)
set(digests "")
foreach(object IN LISTS objects)
  file(SHA1 "${object}" digest)
  string(APPEND digests "${digest}")
endforeach()
string(SHA1 identity "${digests}")
file(WRITE "${OUTPUT}" "namespace landfall {\nextern const char kBuildIdentity[] = \"${identity}\";\n}\n")
