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
  if (std::ranges::any_of(report.properties, isBad, &PropertyResult::verdict))
    return Violated;
  const bool hasUnknown =
      std::ranges::count(report.properties, Verdict::Unknown, &PropertyResult::verdict) > 0;
  return hasUnknown || report.isIncomplete ? Unknown : Success;
}

} // namespace lusv::formats
