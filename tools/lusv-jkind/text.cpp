// What JKind and JRealizability print.
#include "tools/formats/text.h"

#include "tools/lusv-jkind/answer.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/FormatVariadic.h>

namespace lusv::jkind {
namespace {

using formats::printable;
using Table = std::vector<std::vector<std::string>>;

std::string list(const std::vector<std::string>& names) {
  return "[" + printable(llvm::join(names, ", ")) + "]";
}

void printTable(llvm::raw_ostream& out, const Table& table) {
  std::vector<size_t> widths;
  for (const std::vector<std::string>& row : table) {
    widths.resize(std::max(widths.size(), row.size()));
    for (const auto [width, cell] : llvm::zip(widths, row))
      width = std::max(width, cell.size());
  }
  for (const std::vector<std::string>& row : table) {
    for (const auto [i, cell] : llvm::enumerate(row))
      out << (i == 0 ? llvm::left_justify(cell, row.size() > 1 ? widths[0] + 6 : 0)
                     : llvm::right_justify(cell, widths[i] + 1));
    out << "\n";
  }
}

void printRun(llvm::raw_ostream& out, const Counterexample& run) {
  Table table{{"", "Step"}, {"variable"}};
  for (const uint64_t step : run.steps)
    table[1].push_back(std::to_string(step));
  for (const auto [role, heading] : {std::pair("input", "INPUTS"),
                                     {"output", "OUTPUTS"},
                                     {"local", "LOCALS"},
                                     {"inlined", "INLINED"}}) {
    if (std::ranges::count(run.signals, role, &Counterexample::Signal::role) != 0)
      table.insert(table.end(), {{}, {heading}});
    for (const Counterexample::Signal& signal : run.signals) {
      if (signal.role != role)
        continue;
      table.push_back({signal.name});
      for (const std::string& value : signal.values)
        table.back().push_back(value.empty() ? "-" : value);
    }
  }
  printTable(out, table);
  out << (run.functions.empty() ? "" : "\nFUNCTIONS");
  for (const Counterexample::Function& function : run.functions) {
    table = {{}};
    llvm::append_range(table[0], llvm::make_first_range(function.columns));
    table[0].back() = function.name;
    llvm::append_range(table, function.rows);
    for (std::vector<std::string>& row : table)
      row.insert(row.end() - 1, "|");
    printTable(out << "\n", table);
  }
  out << "\n";
}

class Text : public Writer {
public:
  Text(llvm::raw_ostream& out, bool isRealizability)
      : out_(out), isRealizability_(isRealizability) {}

  void write(const Answer& answer) override {
    const std::string rule(72, '+');
    out_ << rule << "\n" << heading(answer);
    out_ << llvm::formatv(answer.kind == Answer::Unknown ? " || True for {0} steps"
                          : answer.kind == Answer::Inconsistent
                              ? " || System inconsistent at {0} steps"
                              : " || K = {0}",
                          answer.k)
         << llvm::formatv(" || Time = {0:F3}s\n", answer.seconds);
    if (answer.counterexample && answer.kind == Answer::Unknown)
      out_ << rule << "\n\n"
           << rule << "\nINDUCTIVE COUNTEREXAMPLE: " << printable(answer.name)
           << " || K = " << answer.counterexample->length << "\n";
    if (answer.counterexample)
      printRun(out_, *answer.counterexample);
    cores(answer);
    (out_ << rule << "\n\n").flush();
  }

private:
  std::string heading(const Answer& answer) const {
    if (isRealizability_)
      return std::array{"REALIZABLE", "UNREALIZABLE", "UNKNOWN", "INCONSISTENT"}[answer.kind] +
             (answer.conflicts.empty() ? "" : ": " + list(answer.conflicts));
    if (answer.kind == Answer::Unknown)
      return "UNKNOWN PROPERTIES: " + list({answer.name});
    return (answer.kind == Answer::Valid ? "VALID PROPERTIES: " + list({answer.name})
                                         : "INVALID PROPERTY: " + printable(answer.name)) +
           " || " + answer.source;
  }

  void core(const char* title, const Answer::Core& streams) {
    out_ << title << ":\n";
    for (const std::string& each : streams)
      out_ << "  " << each << "\n";
  }

  void cores(const Answer& answer) {
    if (!answer.core.empty())
      core(answer.allCores.empty() ? "INDUCTIVE VALIDITY CORE" : "MUST ELEMENTS FOR THE PROPERTY",
           answer.core);
    if (!answer.allCores.empty())
      out_ << "\n" << answer.allCores.size() << " INDUCTIVE VALIDITY CORES WERE FOUND:\n";
    for (const auto [i, each] : llvm::enumerate(answer.allCores)) {
      out_ << "IVC  #" << i + 1 << ":\n";
      core("INDUCTIVE VALIDITY CORE", each);
    }
    if (answer.mayLackCores)
      out_ << "A limit was reached, so there may be more cores, and smaller ones.\n";
  }

  llvm::raw_ostream& out_;
  bool isRealizability_;
};

} // namespace

std::unique_ptr<Writer> textWriter(llvm::raw_ostream& out, bool isRealizability) {
  return std::make_unique<Text>(out, isRealizability);
}

void printHeader(llvm::raw_ostream& out, const std::vector<std::string>& properties) {
  const std::string rule(42, '=');
  (out << rule << "\n  " << version() << ", in place of JKind\n"
       << rule << "\n\nThere are " << properties.size()
       << " properties to be checked.\nPROPERTIES TO BE CHECKED: " << list(properties) << "\n\n")
      .flush();
}

void printSummary(llvm::raw_ostream& out,
                  const std::map<Answer::Kind, std::vector<std::string>>& properties) {
  const std::string rule = "    " + std::string(37, '-') + "\n";
  out << rule << "    --^^--        SUMMARY          --^^--\n" << rule << "\n";
  for (const auto& [kind, names] : properties)
    out << std::array{"VALID", "INVALID", "UNKNOWN"}.at(kind) << " PROPERTIES: " << list(names)
        << "\n\n";
}

} // namespace lusv::jkind
