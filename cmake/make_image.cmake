# Script: lays out IMAGE as a view of the stock JDK with no VM in it.
#   cmake -DJDK=... -DIMAGE=... -DDESCRIPTION=... [-DWRAPPER=...] -P make_image.cmake
#
# The launcher finds its home from the real paths of itself and of libjli. As symbolic links they would lead it
# back to the stock JDK and silently run HotSpot, so they are copies; everything else is a link.
cmake_minimum_required(VERSION 3.25)

# With a wrapper, the program NAME becomes .NAME.wrapped and the wrapper takes its place.
function(copy_program path)
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET path FILENAME name)
  if(WRAPPER)
    file(COPY_FILE "${JDK}/${path}" "${IMAGE}/${folder}/.${name}.wrapped")
    file(COPY_FILE "${WRAPPER}" "${IMAGE}/${path}")
  else()
    file(COPY_FILE "${JDK}/${path}" "${IMAGE}/${path}")
  endif()
endfunction()

file(REMOVE_RECURSE "${IMAGE}")
file(MAKE_DIRECTORY "${IMAGE}/bin" "${IMAGE}/lib/server")

file(GLOB entries RELATIVE "${JDK}" "${JDK}/*" "${JDK}/bin/*" "${JDK}/lib/*")
list(REMOVE_ITEM entries bin lib lib/server lib/jvm.cfg lib/jvm.cfg-default)
foreach(entry IN LISTS entries)
  file(GLOB other_vm "${JDK}/${entry}/libjvm.*")
  if(other_vm OR NOT EXISTS "${JDK}/${entry}")
    continue()
  elseif(entry MATCHES "^bin/" OR entry STREQUAL "lib/jspawnhelper")
    copy_program("${entry}")
  elseif(entry MATCHES "^lib/libjli\\.")
    file(COPY_FILE "${JDK}/${entry}" "${IMAGE}/${entry}")
  else()
    file(CREATE_LINK "${JDK}/${entry}" "${IMAGE}/${entry}" SYMBOLIC)
  endif()
endforeach()

# Programs that chain signal handlers preload this library from beside the VM.
file(GLOB chaining_library "${JDK}/lib/libjsig.*")
foreach(library IN LISTS chaining_library)
  cmake_path(GET library FILENAME name)
  file(COPY_FILE "${library}" "${IMAGE}/lib/server/${name}")
endforeach()

file(WRITE "${IMAGE}/lib/jvm.cfg" "-server KNOWN\n-client IGNORE\n-zero IGNORE\n")
file(READ "${DESCRIPTION}" description)
file(WRITE "${IMAGE}/landfall-image" "${description}")
