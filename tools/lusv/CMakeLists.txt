lusv_program(lusv LINKS liblusv LLVMSupport CLI11::CLI11)
target_include_directories(lusv SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
