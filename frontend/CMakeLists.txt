add_subdirectory(syntax)
add_subdirectory(irtext)
add_subdirectory(lustre)
add_subdirectory(intohylo)
