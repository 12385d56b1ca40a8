lusv_library(lusv-intohylo INCLUDES ir frontend/syntax antlr LINKS lusv-ir lusv-syntax)
lusv_grammar(lusv-intohylo InToHyLo lusv::intohylo)
