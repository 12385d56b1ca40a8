# How the project's libraries, programs and grammars are declared.

add_custom_target(generated-sources)
add_custom_target(test-programs)

function(lusv_compile_options target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
endfunction()

# Reading these takes half of the time to compile or to lint a file. The layers' own dependencies,
# such as Z3, stay out, so that no layer sees what it may not include.
file(CONFIGURE OUTPUT headers.cpp CONTENT "")
add_library(lusv-headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/headers.cpp)
lusv_compile_options(lusv-headers)
target_include_directories(lusv-headers SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS} ${GMP_INCLUDE_DIR})
target_precompile_headers(lusv-headers PRIVATE
  <algorithm> <chrono> <deque> <functional> <map> <memory> <mutex> <optional> <random> <set>
  <string> <unordered_map> <variant> <vector> <gmpxx.h> <llvm/ADT/APFloat.h> <llvm/ADT/DenseMap.h>
  <llvm/ADT/DenseSet.h> <llvm/ADT/STLExtras.h> <llvm/ADT/SetVector.h> <llvm/ADT/StringExtras.h>
  <llvm/ADT/StringMap.h> <llvm/Support/Error.h> <llvm/Support/raw_ostream.h>)

# Compiles every source below the current folder into the target, and fails the build if one of
# them includes a project header, Z3, ANTLR or CaDiCaL that `allowed` does not list.
function(lusv_add_sources target allowed)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp *.h)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set(script ${PROJECT_SOURCE_DIR}/tools/cmake/CheckIncludes.cmake)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}.includes)
  list(JOIN allowed "," allowed)
  add_custom_command(OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DALLOWED=${folder},${allowed}
            -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${files} ${script}
    COMMENT "Checking the includes of ${folder}"
    VERBATIM)
  target_sources(${target} PRIVATE ${files} ${stamp})
  lusv_compile_options(${target})
  target_include_directories(${target} SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS} ${GMP_INCLUDE_DIR})
  target_precompile_headers(${target} REUSE_FROM lusv-headers)
  target_compile_options(${target} PRIVATE -fPIC) # Programs too, to match the headers.
endfunction()

# lusv_library(NAME INCLUDES folder-or-package... LINKS target...)
function(lusv_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "INCLUDES;LINKS")
  add_library(${name} STATIC)
  lusv_add_sources(${name} "${ARG_INCLUDES}")
  target_link_libraries(${name} PUBLIC ${ARG_LINKS})
endfunction()

# lusv_program(NAME INCLUDES folder-or-package... LINKS target...)
function(lusv_program name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "INCLUDES;LINKS")
  add_executable(${name})
  lusv_add_sources(${name} "${ARG_INCLUDES}")
  target_link_libraries(${name} PRIVATE ${ARG_LINKS})
endfunction()

# lusv_grammar(TARGET Name NAMESPACE) generates NameLexer and NameParser from Name.g4, and links
# them into TARGET, whose sources include them as <NameParser.h>.
function(lusv_grammar target name namespace)
  set(grammar ${CMAKE_CURRENT_SOURCE_DIR}/${name}.g4)
  set(out ${CMAKE_CURRENT_BINARY_DIR}/generated)
  set(files ${out}/${name}Lexer.cpp ${out}/${name}Lexer.h
            ${out}/${name}Parser.cpp ${out}/${name}Parser.h)
  add_custom_command(OUTPUT ${files}
    COMMAND ${ANTLR_EXECUTABLE} -Dlanguage=Cpp -Werror -no-listener -no-visitor
            -package ${namespace} -Xexact-output-dir -o ${out} ${name}.g4
    DEPENDS ${grammar}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Generating the ${name} parser"
    VERBATIM)
  add_custom_target(${target}-generated DEPENDS ${files})
  add_dependencies(generated-sources ${target}-generated)

  add_library(${target}-grammar STATIC ${files})
  add_dependencies(${target}-grammar ${target}-generated)
  target_include_directories(${target}-grammar SYSTEM PUBLIC ${out})
  target_include_directories(${target}-grammar PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target}-grammar PRIVATE -w)
  target_link_libraries(${target}-grammar PUBLIC ANTLR::Runtime lusv-ir)
  target_link_libraries(${target} PRIVATE ${target}-grammar)
endfunction()
