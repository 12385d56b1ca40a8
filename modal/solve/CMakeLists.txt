lusv_library(lusv-modal-solve INCLUDES ir passes modal/check cadical
  LINKS lusv-ir lusv-passes lusv-modal-check)
target_link_libraries(lusv-modal-solve PRIVATE CaDiCaL::CaDiCaL)
