cmake_minimum_required(VERSION 3.25)
# pip may run in the environment of tools/environment.yml without having activated it.
find_program(conda_compiler x86_64-conda-linux-gnu-g++ NO_CACHE)
if(SKBUILD AND conda_compiler AND NOT CMAKE_CXX_COMPILER)
  set(CMAKE_CXX_COMPILER ${conda_compiler})
  string(REGEX REPLACE "g\\+\\+$" "gcc" CMAKE_C_COMPILER ${conda_compiler})
endif()
project(lusv VERSION 0.2.0 LANGUAGES C CXX)

option(LUSV_TESTS "Configure the test suite" ON)
option(LUSV_PYTHON "Build the Python package" OFF)
option(LUSV_SANITIZE "Build with Clang's sanitizers, and for libFuzzer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/tools/cmake)

add_compile_options(-fno-semantic-interposition)
# Start-up is most of an easy model's time, so nothing unused is loaded.
add_link_options(LINKER:--as-needed LINKER:--gc-sections)

if(LUSV_SANITIZE)
  # libstdc++ asks for loops to be unrolled, which the sanitizers' checks can prevent.
  add_compile_options(-O1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=vptr
    -fno-sanitize-recover=all -Wno-pass-failed)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(Threads REQUIRED)
find_package(LLVM REQUIRED CONFIG)
find_package(Z3 5.1 REQUIRED CONFIG)
find_package(CLI11 REQUIRED CONFIG)
find_package(pugixml REQUIRED CONFIG)
find_package(ANTLR REQUIRED)
find_package(GMP REQUIRED)
find_package(CaDiCaL REQUIRED MODULE)

include(LusvTargets)

add_subdirectory(ir)
add_subdirectory(frontend)
add_subdirectory(passes)
add_subdirectory(backend)
add_subdirectory(modal)
add_subdirectory(tools)
include(LusvInstall)
if(LUSV_TESTS)
  add_subdirectory(test)
endif()
