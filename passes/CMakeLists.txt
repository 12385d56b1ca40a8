lusv_library(lusv-passes INCLUDES ir LINKS lusv-ir)
