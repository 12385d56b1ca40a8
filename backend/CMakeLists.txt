lusv_library(lusv-backend INCLUDES ir passes z3 cadical LINKS lusv-ir lusv-passes)
target_link_libraries(lusv-backend PRIVATE z3::libz3 CaDiCaL::CaDiCaL)
set_source_files_properties(portfolio/process.cpp PROPERTIES
  COMPILE_DEFINITIONS LUSV_WORKER_PATH="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/lusv-worker")
