// The subcommands, apart from how their options are spelt.
#pragma once

#include "tools/lusv/console.h"

#include <lusv/check.h>
#include <lusv/modal.h>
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

struct ModalCommand {
  std::string formula, solution = "-";
  ModalSolveOptions options;

  int check(Console& console) const;
  int solve(Console& console);
  int draw(Console& console) const;
};

} // namespace lusv::cli
