# Defines ANTLR::Runtime and ANTLR_EXECUTABLE. The runtime's package has no CMake config.
find_program(ANTLR_EXECUTABLE antlr4)
find_path(ANTLR_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime)
find_library(ANTLR_LIBRARY NAMES libantlr4-runtime.a antlr4-runtime)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ANTLR
  REQUIRED_VARS ANTLR_LIBRARY ANTLR_INCLUDE_DIR ANTLR_EXECUTABLE)

if(ANTLR_FOUND AND NOT TARGET ANTLR::Runtime)
  add_library(ANTLR::Runtime INTERFACE IMPORTED)
  target_include_directories(ANTLR::Runtime INTERFACE ${ANTLR_INCLUDE_DIR})
  target_link_libraries(ANTLR::Runtime INTERFACE ${ANTLR_LIBRARY} Threads::Threads)
endif()
