#include "tools/cli/explanations.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::cli {
namespace {

std::string placeText(const Place& place) {
  return place.file.empty() ? "" : printable(place.file) + ":" + std::to_string(place.line);
}

/// How many lines from this one on only repeat the few before them, at other steps. The last round
/// is left to be seen.
size_t repeatsFrom(llvm::ArrayRef<Reason> reasons, size_t start) {
  constexpr size_t longestRound = 12, fewestFolded = 6;
  for (size_t round = 1; round <= std::min(longestRound, start); ++round) {
    size_t end = start;
    while (end < reasons.size() && reasons[end].stream == reasons[end - round].stream &&
           reasons[end].step != reasons[end - round].step)
      ++end;
    if (const size_t rounds = (end - start) / round;
        rounds >= 4 && (rounds - 1) * round >= fewestFolded)
      return (rounds - 1) * round;
  }
  return 0;
}

void printReasons(llvm::raw_ostream& out, const std::vector<Reason>& reasons) {
  constexpr size_t mostLines = 200, deepestIndent = 20;
  size_t next = 0, indent = 0;
  std::vector<std::pair<size_t, size_t>> folds; // The depths that each spans.
  for (size_t lines = 0; next < reasons.size() && lines < mostLines; ++lines) {
    if (const size_t folded = repeatsFrom(reasons, next)) {
      out.indent(indent) << "... " << folded << " lines alike, for steps " << reasons[next].step
                         << " to " << reasons[next + folded - 1].step << "\n";
      folds.emplace_back(reasons[next].depth, reasons[next + folded].depth);
      next += folded;
    }
    const Reason& reason = reasons[next++];
    std::erase_if(folds, [&](const auto& fold) { return reason.depth < fold.first; });
    size_t depth = reason.depth;
    for (const auto& [from, to] : folds)
      depth -= std::min(depth, std::clamp<size_t>(reason.depth, from, std::max(from, to)) - from);
    indent = 2 + 2 * std::min(depth, deepestIndent);
    out.indent(indent) << printable(reason.stream) << " = " << reason.value << " at step "
                       << reason.step;
    if (reason.isInput)
      out << "  (an input)\n";
    else if (reason.source.empty())
      out << "  (as above)\n";
    else
      out << "  (" << placeText(reason.place) << ": " << printable(reason.source) << ")\n";
  }
  if (next < reasons.size())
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

void printTable(Console& console, const Trace& trace, size_t indent) {
  const std::string table = trace.table(console.width() - indent, false, true);
  for (const llvm::StringRef line : llvm::split(table, '\n'))
    console.out().indent(line.empty() ? 0 : indent) << line << "\n";
}

void printCutSets(Console& console, const std::string& name, const CutSets& found) {
  llvm::raw_ostream& out = console.out();
  out << "\nCut sets of " << name << (found.isComplete ? ":\n" : " (there may be more):\n");
  if (found.sets.empty() && found.isComplete)
    out << "  none: it holds without any of the items marked 'weakly'\n";
  for (const CutSet& set : found.sets) {
    out << "  It fails without '" << printable(llvm::join(set.names, "' and '")) << "':\n";
    printTable(console, set.trace, 4);
  }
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
  if (result.cutSets)
    printCutSets(console, name, *result.cutSets);
  if (!result.counterexampleToInduction)
    return;
  out << "\nCounterexample to induction for " << name << " (not a real run):\n";
  printTable(console, *result.counterexampleToInduction, 2);
  out << "  It starts in any state. If no run gets there, add a property that says why.\n";
}

} // namespace lusv::cli
