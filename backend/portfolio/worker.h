// The worker's side of the portfolio.
#pragma once

namespace lusv::backend {

/// Serves one request from the scheduler, whose socket is standard input, and ends the process.
[[noreturn]] void serveScheduler();

} // namespace lusv::backend
