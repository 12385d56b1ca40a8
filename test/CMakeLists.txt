find_package(Catch2 3 REQUIRED CONFIG)
find_program(FILECHECK_EXECUTABLE FileCheck PATH_SUFFIXES libexec/llvm REQUIRED)
find_program(Z3_EXECUTABLE z3 REQUIRED)

# lusv_unit_tests(FOLDER LINKS...) builds unit/FOLDER/*.cpp into the program unit-FOLDER, which
# the lit test FOLDER/unit.test runs.
function(lusv_unit_tests folder)
  file(GLOB files CONFIGURE_DEPENDS unit/${folder}/*.cpp)
  add_executable(unit-${folder} EXCLUDE_FROM_ALL ${files})
  lusv_compile_options(unit-${folder})
  # Optimising the tests themselves costs more build time than it saves in running them.
  target_compile_options(unit-${folder} PRIVATE -O0)
  target_link_libraries(unit-${folder} PRIVATE Catch2::Catch2WithMain ${ARGN})
  set_target_properties(unit-${folder} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)
  add_dependencies(test-programs unit-${folder})
endfunction()

lusv_unit_tests(ir lusv-ir)
lusv_unit_tests(backend lusv-backend lusv-irtext)
lusv_unit_tests(library liblusv Threads::Threads)
lusv_unit_tests(modal liblusv)

file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/*.cpp)
foreach(source IN LISTS examples)
  get_filename_component(name ${source} NAME_WE)
  add_executable(example-${name} EXCLUDE_FROM_ALL ${source})
  lusv_compile_options(example-${name})
  target_link_libraries(example-${name} PRIVATE lusv::lusv)
  set_target_properties(example-${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)
  add_dependencies(test-programs example-${name})
endforeach()

add_executable(library-verdicts EXCLUDE_FROM_ALL generated/library.cpp)
lusv_compile_options(library-verdicts)
target_link_libraries(library-verdicts PRIVATE lusv::lusv)
set_target_properties(library-verdicts PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)
add_dependencies(test-programs library-verdicts)

if(LUSV_SANITIZE)
  add_executable(fuzz-reader EXCLUDE_FROM_ALL fuzz/reader.cpp)
  target_link_options(fuzz-reader PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzz-reader OBJECT EXCLUDE_FROM_ALL fuzz/reader.cpp) # For the linter.
endif()
lusv_compile_options(fuzz-reader)
target_link_libraries(fuzz-reader PRIVATE liblusv)

# It is also built on its own, against the installed library.
add_executable(stored-program EXCLUDE_FROM_ALL compatibility/Inputs/program/program.cpp)
target_link_libraries(stored-program PRIVATE lusv::lusv)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
