lusv_program(lusv INCLUDES tools/cli tools/formats LINKS lusv-cli CLI11::CLI11)
