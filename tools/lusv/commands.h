// The subcommands, apart from how their options are spelt.
#pragma once

#include "tools/lusv/console.h"

#include <lusv/check.h>
#include <lusv/simulator.h>

namespace lusv::cli {

struct CheckCommand {
  CheckRequest request;
  std::string traceFolder, certificateFolder;
  bool parseOnly = false, list = false;

  int run(Console& console);
};

struct SimulateCommand {
  SimulationRequest request;
  std::string format = "table";

  int run(Console& console);
};

} // namespace lusv::cli
