// A simulation as a table, as CSV and as JSON.
#pragma once

#include <llvm/Support/JSON.h>
#include <lusv/simulator.h>

namespace lusv::formats {

using Cells = std::vector<std::string>;

/// Writes a row for each step as it comes. Columns widen if a later value needs it.
class StepRows {
public:
  StepRows(llvm::raw_ostream& out, bool isCsv) : out_(out), isCsv_(isCsv) {}

  void header(const Cells& names);
  void row(const std::string& step, const Cells& cells);

private:
  llvm::raw_ostream& out_;
  bool isCsv_;
  std::vector<size_t> widths_;
};

/// A line for each property that was violated or reached, and for an assumption that failed.
std::string findings(const Simulation& run);
/// The fields of the JSON document. There is a column of values for each name.
void writeSimulation(llvm::json::OStream& json, const Simulation& run, const Cells& names,
                     const std::vector<Cells>& columns);

} // namespace lusv::formats
