lusv_library(lusv-modal-solve INCLUDES ir modal/check LINKS lusv-ir lusv-modal-check)
