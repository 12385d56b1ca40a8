lusv_library(lusv-ir LINKS LLVMSupport GMP::GMP Threads::Threads)
target_include_directories(lusv-ir SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
