lusv_library(liblusv INCLUDES ir frontend passes backend modal)
target_link_libraries(liblusv PRIVATE lusv-lustre lusv-irtext lusv-intohylo lusv-passes lusv-backend
  lusv-modal-solve)
target_include_directories(liblusv PUBLIC include)
target_compile_definitions(liblusv PRIVATE
  LUSV_VERSION="${PROJECT_VERSION}" LUSV_Z3_VERSION="${Z3_VERSION_STRING}")
set_target_properties(liblusv PROPERTIES OUTPUT_NAME lusv)
add_dependencies(liblusv lusv-worker)
add_library(lusv::lusv ALIAS liblusv)
