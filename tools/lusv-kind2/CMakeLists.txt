lusv_program(lusv-kind2 INCLUDES tools/cli LINKS lusv-cli)
