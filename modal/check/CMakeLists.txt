lusv_library(lusv-modal-check INCLUDES ir LINKS lusv-ir)
