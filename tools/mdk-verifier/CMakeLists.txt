lusv_program(mdk-verifier INCLUDES ir frontend/intohylo modal/check
  LINKS lusv-intohylo lusv-modal-check)
