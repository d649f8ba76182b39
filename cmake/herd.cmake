# Script: fetches herd7 into the cache, and prints its folder and the words of the command that runs it.
#   cmake -P herd.cmake
# Only Debian's unstable suite has it, so it runs on that suite's own loader and libraries.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/debian.cmake")

function(_landfall_make_herd folder)
  set(root "${folder}/packages")
  file(MAKE_DIRECTORY "${folder}/lib")
  landfall_mmdebstrap("${root}" sid --include=herdtools7)
  file(RENAME "${root}/usr/bin/herd7" "${folder}/herd7")
  file(RENAME "${root}/usr/share/herdtools7/herd" "${folder}/models")
  file(GLOB libraries "${root}/usr/lib/*-linux-*/ld*.so.*" "${root}/usr/lib/*-linux-*/lib[cm].so.*"
    "${root}/usr/lib/*-linux-*/libgmp.so.*")
  file(COPY ${libraries} DESTINATION "${folder}/lib")
  file(REMOVE_RECURSE "${root}")
endfunction()

landfall_cached(folder herd7/sid _landfall_make_herd)
file(GLOB loader "${folder}/lib/ld*.so.*")
message("folder ${folder}")
foreach(word "${loader}" --library-path "${folder}/lib" "${folder}/herd7" -set-libdir "${folder}/models")
  message("word ${word}")
endforeach()
