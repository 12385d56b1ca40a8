# Defines lusv::lusv, the installed library.
if(TARGET lusv::lusv)
  return()
endif()
get_filename_component(lusv_root ${CMAKE_CURRENT_LIST_DIR}/../../.. ABSOLUTE)
# The caller's C++ runtime may be older than the one that the library needs.
file(GLOB lusv_runtime ${lusv_root}/lib/lusv/libstdc++.so.?)

add_library(lusv::lusv SHARED IMPORTED)
set_target_properties(lusv::lusv PROPERTIES
  IMPORTED_LOCATION ${lusv_root}/lib/liblusv.so
  INTERFACE_INCLUDE_DIRECTORIES ${lusv_root}/include
  INTERFACE_COMPILE_FEATURES cxx_std_20
  INTERFACE_LINK_LIBRARIES "${lusv_runtime}")
