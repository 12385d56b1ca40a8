lusv_library(lusv-syntax INCLUDES ir antlr LINKS lusv-ir ANTLR::Runtime)
