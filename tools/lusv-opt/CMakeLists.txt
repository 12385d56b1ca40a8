lusv_program(lusv-opt INCLUDES ir frontend passes backend tools/liblusv
  LINKS liblusv lusv-irtext lusv-intohylo lusv-passes lusv-backend CLI11::CLI11)
