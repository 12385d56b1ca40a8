lusv_library(lusv-cli INCLUDES ir tools/formats LINKS lusv-formats)
