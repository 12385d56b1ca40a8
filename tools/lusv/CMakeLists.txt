lusv_program(lusv INCLUDES tools/cli tools/formats tools/lsp LINKS lusv-cli lusv-lsp CLI11::CLI11)
