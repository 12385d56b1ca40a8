lusv_library(lusv-csv LINKS LLVMSupport)
