# liblusv itself reads and writes CSV, so that part lies below it, and the rest above.
add_subdirectory(csv)
lusv_library(lusv-formats LINKS liblusv lusv-csv LLVMSupport pugixml::pugixml)
set_source_files_properties(csv/csv.cpp PROPERTIES HEADER_FILE_ONLY ON)
target_include_directories(lusv-formats SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})

set(scripts report/dom.js report/waves.js report/source.js report/explanations.js
  report/property.js report/coverage.js report/page.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/report.css ${scripts})
file(READ report/report.css style)
foreach(file IN LISTS scripts)
  file(READ ${file} text)
  string(APPEND script "${text}")
endforeach()
configure_file(report/assets.h.in generated/report_assets.h @ONLY)
target_include_directories(lusv-formats SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
