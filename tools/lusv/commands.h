// The subcommands, apart from how their options are spelt.
#pragma once

#include "tools/cli/files.h"
#include <lusv/coverage.h>
#include <lusv/export.h>
#include <lusv/modal.h>
#include <lusv/realize.h>
#include <lusv/simulator.h>

namespace lusv::cli {

/// What `check`, `realize` and `merge` make of their results.
struct Summaries {
  std::string reportFile, junitFile;

  void declare(Files& files) const;
  /// Writes the files, and with --json the document. `fields` writes all of that but its format,
  /// exit code and diagnostics. Gives the exit code.
  int write(Console& console, Files& files, const std::string& title, const Report& report,
            ExitCode code, formats::JsonFields fields) const;
};

struct CheckCommand {
  CheckRequest request;
  Summaries summaries;
  std::string traceFolder, certificateFolder, vcdFolder;
  formats::Shard shard;
  bool parseOnly = false, list = false;

  int run(Console& console, Files& files);
};

struct RealizeCommand {
  RealizeRequest request;
  Summaries summaries;
  std::string certificateFolder, implementationFile;

  int run(Console& console, Files& files);
};

struct CoverageCommand {
  CoverageRequest request;
  Summaries summaries;
  std::string folder;

  int generate(Console& console, Files& files);
  int measure(Console& console, Files& files);

private:
  void prepare(Console& console, Files& files);
  int conclude(Console& console, Files& files, const Coverage& coverage, ExitCode code) const;
};

struct MergeCommand {
  std::vector<std::string> paths;
  Summaries summaries;

  int run(Console& console, Files& files) const;
};

struct SimulateCommand {
  SimulationRequest request;
  std::string format = "table";

  int run(Console& console, Files& files);
};

struct ExportCommand {
  ExportRequest request;
  std::string file;

  int run(Console& console, Files& files) const;
};

struct ModalCommand {
  std::string formula, solution = "-";
  ModalSolveOptions options;

  int check(Console& console, Files& files) const;
  int solve(Console& console, Files& files);
  int draw(Console& console, Files& files) const;
};

} // namespace lusv::cli
