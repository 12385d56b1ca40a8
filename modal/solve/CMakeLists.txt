lusv_library(lusv-modal-solve INCLUDES ir passes modal/check cadical
  LINKS lusv-ir lusv-passes lusv-modal-check)
find_library(CADICAL_LIBRARY cadical REQUIRED)
find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
target_include_directories(lusv-modal-solve SYSTEM PRIVATE ${CADICAL_INCLUDE_DIR})
target_link_libraries(lusv-modal-solve PRIVATE ${CADICAL_LIBRARY})
