lusv_library(lusv-lustre INCLUDES ir frontend/syntax antlr LINKS lusv-ir lusv-syntax)
lusv_grammar(lusv-lustre Lustre lusv::lustre)
