// The process in which all of the portfolio's solving runs. lusv and liblusv start it.
#include "backend/portfolio/worker.h"

int main() { lusv::backend::serveScheduler(); }
