lusv_program(lusv-kind2 INCLUDES tools/cli tools/formats LINKS lusv-cli)
