lusv_library(lusv-cli INCLUDES tools/formats LINKS lusv-formats)
