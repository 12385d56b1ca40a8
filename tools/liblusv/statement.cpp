#include "tools/liblusv/statement.h"

#include "ir/replay.h"
#include "tools/liblusv/circuit.h"

namespace lusv::detail {
namespace {

/// From the place up to the first `;` that is in no bracket, comment or label.
llvm::StringRef statementAt(const ir::Location& at) {
  const llvm::StringRef start = ir::textAt(at);
  if (start.empty())
    return start;
  const llvm::StringRef all =
      llvm::StringRef(at.file->text).substr(start.begin() - at.file->text.data());
  llvm::StringRef rest = all;
  for (int depth = 0; !rest.empty() && (rest[0] != ';' || depth > 0);) {
    const auto skips = [&](llvm::StringRef open, llvm::StringRef close) {
      return rest.consume_front(open) && (rest = rest.split(close).second, true);
    };
    if (skips("--", "\n") || skips("(*", "*)") || skips("/*", "*/") || skips("\"", "\""))
      continue;
    depth += llvm::StringRef("([{").count(rest[0]) - llvm::StringRef(")]}").count(rest[0]);
    rest = rest.drop_front();
  }
  return rest.empty() ? start : all.drop_back(rest.size());
}

bool isWithin(llvm::StringRef part, llvm::StringRef whole) {
  return whole.begin() <= part.begin() && part.end() <= whole.end();
}

} // namespace

std::string sourceLine(const ir::Location& at) {
  constexpr size_t longest = 200;
  const llvm::StringRef line = at ? at.file->line(at.line).trim() : "";
  return line.take_front(longest).str() + (line.size() > longest ? " ..." : "");
}

unsigned lastLine(const ir::Location& at) { return at.line + statementAt(at).count('\n'); }

void markBranches(const ir::System& system, ir::Trace trace, std::vector<Reason>& reasons) {
  std::multimap<const ir::Call*, const ir::Branching*> byCall;
  for (const ir::Branching& each : system.branchings)
    byCall.emplace(each.call.get(), &each);
  std::map<std::string, std::vector<const ir::Branching*>> byStream;
  std::vector<ir::Value> conditions;
  std::multimap<uint64_t, Reason*> byStep;
  for (Reason& reason : reasons) {
    const ir::Stream& stream = system.stream(system.find(reason.stream));
    if (reason.source.empty() || !stream.definition)
      continue;
    byStep.emplace(reason.step, &reason);
    const auto [entry, isNew] = byStream.try_emplace(reason.stream);
    if (!isNew)
      continue;
    const llvm::StringRef whole = statementAt(stream.definition);
    const ir::Call* call = (stream.isParameter ? stream.call->caller : stream.call).get();
    for (const auto& [unused, each] : llvm::make_range(byCall.equal_range(call)))
      if (isWithin(each->yes.text(), whole))
        conditions.push_back(entry->second.emplace_back(each)->condition);
  }
  const auto mark = [&](Reason& reason, const ir::Evaluator& evaluator) {
    std::vector<ir::Span> taken, passed;
    for (const ir::Branching* each : byStream.at(reason.stream)) {
      const bool holds = evaluator.holds(each->condition);
      taken.push_back(holds ? each->yes : each->no);
      passed.push_back(holds ? each->no : each->yes);
    }
    const auto isPassed = [&](const ir::Span& span) {
      return llvm::any_of(passed, [&](const ir::Span& other) {
        return &other != &span && isWithin(span.text(), other.text());
      });
    };
    std::erase_if(taken, isPassed);
    for (const ir::Span& span : passed)
      if (!isPassed(span))
        reason.passed.push_back(rangeOf(*span.file, span.text()));
    for (const ir::Span& span : taken)
      if (llvm::count_if(taken, [&](const ir::Span& other) {
            return isWithin(other.text(), span.text());
          }) == 1)
        reason.taken.push_back(rangeOf(*span.file, span.text()));
  };
  uint64_t first = 0;
  ir::replay(system, conditions, trace, trace.functions,
             [&](size_t row, uint64_t step, const ir::Evaluator& evaluator) {
               if (step != 0)
                 return;
               for (const auto& [unused, reason] : llvm::make_range(byStep.equal_range(first)))
                 mark(*reason, evaluator);
               first += trace.steps(row);
             });
}

} // namespace lusv::detail
