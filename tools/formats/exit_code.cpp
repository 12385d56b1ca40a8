#include "tools/formats/exit_code.h"

#include <algorithm>
#include <array>

namespace lusv::formats {

bool isBad(Verdict verdict) {
  return verdict == Verdict::Falsifiable || verdict == Verdict::Unreachable ||
         verdict == Verdict::Unrealizable;
}

ExitCode exitCode(Failure failure) {
  return std::array{Success, Usage, BadInput, Other}[static_cast<int>(failure)];
}

ExitCode exitCode(const Report& report) {
  if (report.failure != Failure::None)
    return exitCode(report.failure);
  const auto fails = [](const PropertyResult& each) {
    return isBad(each.verdict) || !each.objections.empty();
  };
  const auto isOpen = [](const PropertyResult& each) {
    return each.verdict == Verdict::Unknown || each.isInDoubt ||
           (each.cutSets && !each.cutSets->isComplete);
  };
  if (std::ranges::any_of(report.properties, fails) || !report.objections.empty())
    return Violated;
  return std::ranges::any_of(report.properties, isOpen) || report.isIncomplete ? Unknown : Success;
}

} // namespace lusv::formats
