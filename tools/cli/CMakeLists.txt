lusv_library(lusv-cli LINKS liblusv LLVMSupport)
target_include_directories(lusv-cli SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
