lusv_library(lusv-lsp INCLUDES ir tools/formats LINKS lusv-formats LLVMSupportLSP)
