# Fails if a source below FOLDER includes something outside ALLOWED, a comma-separated list of
# project folders and of the packages z3, antlr and cadical.
string(REPLACE "," "|" allowed "${ALLOWED}")
string(REGEX REPLACE "\\|$" "" allowed "${allowed}")
file(GLOB_RECURSE files ${FOLDER}/*.cpp ${FOLDER}/*.h)
foreach(file IN LISTS files)
  file(STRINGS ${file} lines REGEX "^#include (\"|<(z3|antlr|cadical))")
  foreach(line IN LISTS lines)
    if(line MATCHES "\\.\\./" OR NOT line MATCHES "^#include (\"(${allowed})/|<(${allowed}))")
      message(SEND_ERROR "${file}: '${line}' is outside what this folder may use: ${ALLOWED}")
    endif()
  endforeach()
endforeach()
