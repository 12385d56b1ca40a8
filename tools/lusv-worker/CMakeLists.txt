lusv_program(lusv-worker INCLUDES backend LINKS lusv-backend)
