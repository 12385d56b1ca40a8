lusv_library(liblusv INCLUDES ir frontend passes backend modal tools/formats/csv)
target_link_libraries(liblusv PRIVATE lusv-lustre lusv-irtext lusv-intohylo lusv-passes lusv-backend
  lusv-modal-solve lusv-csv)
target_include_directories(liblusv PUBLIC include)
target_compile_definitions(liblusv PRIVATE
  LUSV_VERSION="${PROJECT_VERSION}" LUSV_Z3_VERSION="${Z3_VERSION_STRING}")
set_target_properties(liblusv PROPERTIES OUTPUT_NAME lusv)
add_dependencies(liblusv lusv-worker)
add_library(lusv::lusv ALIAS liblusv)

# The programs link the static library, which starts sooner. This one is installed for other
# projects, and exports no symbol of its dependencies.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(lusv-shared SHARED ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_link_libraries(lusv-shared PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,liblusv>)
target_link_options(lusv-shared PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(lusv-shared PROPERTIES OUTPUT_NAME lusv)
