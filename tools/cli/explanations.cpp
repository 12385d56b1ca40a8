#include "tools/cli/explanations.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::cli {
namespace {

std::string placeText(const Place& place) {
  return place.file.empty() ? "" : printable(place.file) + ":" + std::to_string(place.line);
}

void printReasons(llvm::raw_ostream& out, const std::vector<Reason>& reasons) {
  constexpr size_t mostLines = 200, deepestIndent = 20;
  for (const Reason& reason : llvm::ArrayRef(reasons).take_front(mostLines)) {
    out.indent(2 + 2 * std::min<size_t>(reason.depth, deepestIndent))
        << printable(reason.stream) << " = " << reason.value << " at step " << reason.step;
    if (reason.isInput)
      out << "  (an input)\n";
    else if (reason.source.empty())
      out << "  (as above)\n";
    else
      out << "  (" << placeText(reason.place) << ": " << printable(reason.source) << ")\n";
  }
  if (reasons.size() > mostLines)
    out << "  ... --json and --report have more\n";
}

void printInvariant(llvm::raw_ostream& out, const Invariant& invariant) {
  const std::string how = std::to_string(invariant.k) + "-inductive" +
                          (invariant.needsDistinctStates ? " over distinct states" : "");
  if (invariant.lemmas.empty())
    out << "  it is " << how << " by itself\n";
  else
    out << "  it is " << how << " with this invariant"
        << (invariant.isMinimal ? "" : ", which may have needless lemmas") << ":\n";
  for (const std::string& lemma : invariant.lemmas)
    out << "    " << printable(lemma) << ";\n";
}

void printCore(llvm::raw_ostream& out, const Core& core) {
  for (const Core::Item& item : core.items)
    out << "  " << placeText(item.place) << ": " << printable(item.source) << "\n";
  if (core.items.empty())
    out << "  none: the proof needs no equation and no assumption\n";
}

} // namespace

void printExplanations(Console& console, const PropertyResult& result) {
  llvm::raw_ostream& out = console.out();
  const std::string name = printable(result.node + "." + result.name);
  if (!result.reasons.empty())
    printReasons(out << "\nWhy " << name << (result.isToBeReached ? " is reached:\n" : " fails:\n"),
                 result.reasons);
  if (result.invariant)
    printInvariant(out << "\nWhy " << name
                       << (result.isToBeReached ? " is unreachable:\n" : " holds:\n"),
                   *result.invariant);
  if (result.core)
    printCore(out << "\nCore of " << name
                  << (result.core->isMinimal ? " (minimal):\n" : " (not known to be minimal):\n"),
              *result.core);
  if (!result.counterexampleToInduction)
    return;
  out << "\nCounterexample to induction for " << name << " (not a real run):\n";
  const std::string table = result.counterexampleToInduction->table(console.width() - 2);
  for (const llvm::StringRef line : llvm::split(table, '\n'))
    out << (line.empty() ? "" : "  ") << line << "\n";
  out << "  It starts in any state. If no run gets there, add a property that says why.\n";
}

} // namespace lusv::cli
