lusv_program(lusv-jkind INCLUDES tools/cli tools/formats LINKS lusv-cli)

find_package(Java REQUIRED COMPONENTS Development)
include(UseJava)
set(CMAKE_JAVA_COMPILE_FLAGS --release 8 -Xlint:all,-options -Werror)
add_jar(jkind-jar SOURCES Launcher.java ENTRY_POINT Launcher OUTPUT_NAME jkind
  OUTPUT_DIR ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
