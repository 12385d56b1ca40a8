lusv_library(lusv-lustre INCLUDES ir passes frontend/syntax antlr LINKS lusv-ir lusv-passes lusv-syntax)
lusv_grammar(lusv-lustre Lustre lusv::lustre)
