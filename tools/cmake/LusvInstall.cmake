# What `cmake --install` gives. The tree runs wherever it is moved: the libraries that it was built
# against go into lib/lusv/, apart from the system's.

set(LUSV_BUNDLE_EXCLUDES "^/(usr/)?lib" "/sysroot/" CACHE STRING
  "Libraries whose path matches one of these are left to the system")
set(programs lusv lusv-worker lusv-opt lusv-kind2 lusv-jkind mdk-verifier)
set(rpath "$ORIGIN/../lib/lusv")

install(TARGETS ${programs} lusv-shared RUNTIME_DEPENDENCY_SET libraries
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION lib/lusv
  POST_EXCLUDE_REGEXES ${LUSV_BUNDLE_EXCLUDES})
install_jar(jkind-jar DESTINATION bin)
install(DIRECTORY tools/liblusv/include/ DESTINATION include)
install(FILES docs/lusv.1 DESTINATION share/man/man1)
install(FILES README.md DESTINATION share/doc/lusv)
install(DIRECTORY docs DESTINATION share/doc/lusv PATTERN lusv.1 EXCLUDE)

# In the build, the search path also has the dependencies' own folder, which conda's compiler adds
# behind CMake's back. Installing cuts that off.
foreach(target IN LISTS programs ITEMS lusv-shared)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH ${rpath}
    INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
  set(folder $<IF:$<STREQUAL:${target},lusv-shared>,lib,bin>)
  install(CODE "file(RPATH_SET NEW_RPATH [[${rpath}]] FILE
    \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${folder}/$<TARGET_FILE_NAME:${target}>\")")
endforeach()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(lusvConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES tools/cmake/lusvConfig.cmake ${PROJECT_BINARY_DIR}/lusvConfigVersion.cmake
  DESTINATION lib/cmake/lusv)
