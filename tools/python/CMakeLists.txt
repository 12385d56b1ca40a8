find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module
  OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind REQUIRED CONFIG)

# In the build, the package is build/python/lusv.
set(package ${PROJECT_BINARY_DIR}/python/lusv)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(lusv-python STABLE_ABI NB_SUPPRESS_WARNINGS NB_DOMAIN lusv ${sources})
lusv_compile_options(lusv-python)
target_link_libraries(lusv-python PRIVATE lusv-formats)
target_link_options(lusv-python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(lusv-python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/lusv
  lusv/*.py lusv/*.pyi lusv/py.typed)
foreach(file IN LISTS files)
  cmake_path(GET file PARENT_PATH folder)
  file(MAKE_DIRECTORY ${package}/${folder})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/lusv/${file} ${package}/${file} SYMBOLIC)
endforeach()

install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
  [[${Python_EXECUTABLE}]] [[${CMAKE_CURRENT_SOURCE_DIR}/bundle.py]]
  --into \"\${CMAKE_INSTALL_PREFIX}/lusv\" --nm [[${CMAKE_NM}]] --strip [[${CMAKE_STRIP}]]
  --libraries [[$<TARGET_FILE_DIR:z3::libz3>]]
  [[$<TARGET_FILE:lusv-python>]] [[$<TARGET_FILE:lusv-worker>]])"
  COMPONENT python EXCLUDE_FROM_ALL)
