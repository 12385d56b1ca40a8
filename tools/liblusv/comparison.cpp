#include "tools/liblusv/comparison.h"

#include "tools/liblusv/model.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::detail {

Comparison::Comparison(ir::System& system, Stimulus& file, const std::string& path,
                       ir::Diagnostics& diagnostics)
    : system_(system), file_(file) {
  std::map<std::string, Expected> known;
  for (const ir::Value stream : visibleStreams(system))
    known[system.stream(stream).name] = {0, shown(system, stream)};
  for (const auto [position, target] : llvm::enumerate(system.targets))
    known.try_emplace(labelHeading(system, target.name), 0, shownTarget(system, target))
        .first->second.target = position;
  const auto names = llvm::to_vector(llvm::make_first_range(known));
  const ir::Location at{ir::makeSource(path, "")};
  for (const auto [column, heading] : llvm::enumerate(file.spareHeadings())) {
    llvm::StringRef name = heading;
    if (!known.contains(heading))
      name.consume_front(system.name + ".");
    std::vector<std::string> meant{name.str()};
    if (!known.contains(meant[0])) {
      meant.clear();
      llvm::copy_if(names, std::back_inserter(meant),
                    [&](llvm::StringRef each) { return each.trim().equals_insensitive(name); });
    }
    if (meant.size() > 1)
      refuse(diagnostics, Failure::Input,
             "column '" + name + "' could be '" + llvm::join(meant, "' or '") +
                 "'; match its letter case",
             at);
    if (meant.size() == 1) {
      expected_.emplace_back(known.at(meant[0])).column = column;
    } else if (!name.empty() && llvm::none_of(system.functions(), [&](const ir::Function& each) {
                 return name.starts_with(each.name + "(");
               })) {
      diagnostics.warning(at, "column '" + name + "' names no stream, so it is not compared" +
                                  ir::didYouMean(name, names));
    }
  }
  if (expected_.empty() && llvm::any_of(visibleStreams(system), [&](ir::Value each) {
        return system.stream(each).role == ir::Role::Output;
      }))
    refuse(diagnostics, Failure::Input,
           "there is nothing to compare: no column names an output, a local or a property", at);
}

std::vector<ir::Value> Comparison::roots() const {
  std::vector<ir::Value> values;
  values.reserve(expected_.size());
  for (const Expected& each : expected_)
    values.push_back(each.shown.value);
  return values;
}

void Comparison::compare(const ir::Evaluator& evaluator, Simulation& run) {
  for (const auto& [column, shown, target] : expected_) {
    const llvm::StringRef text = file_.cell(column);
    if (text.empty() || text == "?")
      continue;
    if (target && run.properties[*target].firstAt == run.steps)
      run.properties[*target].isExpected = true;
    const ir::Value clock = system_.presence(shown.value);
    const auto display = [&, type = shown.type.get()](const ir::Scalar& value) {
      return ir::display(value, type);
    };
    const std::string actual =
        clock && !evaluator.holds(clock) ? ir::absentText : display(evaluator.get(shown.value));
    const std::string expected =
        text == ir::absentText
            ? ir::absentText
            : display(file_.parse(column, run.steps, system_.type(shown.value), shown.type.get()));
    if (expected != actual && !run.difference)
      run.difference = {run.steps, shown.name, expected, actual};
  }
}

} // namespace lusv::detail
