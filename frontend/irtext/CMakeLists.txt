lusv_library(lusv-irtext INCLUDES ir frontend/syntax antlr LINKS lusv-ir lusv-syntax)
lusv_grammar(lusv-irtext IrText lusv::irtext)
