lusv_program(lusv-opt INCLUDES ir frontend passes tools/liblusv
  LINKS liblusv lusv-irtext lusv-intohylo lusv-passes CLI11::CLI11)
