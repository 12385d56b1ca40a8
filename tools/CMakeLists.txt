add_subdirectory(lusv-worker)
add_subdirectory(liblusv)
add_subdirectory(lusv)
add_subdirectory(lusv-opt)
