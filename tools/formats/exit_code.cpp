#include "tools/formats/exit_code.h"

#include <algorithm>
#include <array>

namespace lusv::formats {

ExitCode exitCode(Failure failure) {
  return std::array{Success, Usage, BadInput, Other}[static_cast<int>(failure)];
}

ExitCode exitCode(const Report& report) {
  const auto has = [&](Verdict verdict) {
    return std::ranges::count(report.properties, verdict, &PropertyResult::verdict) > 0;
  };
  if (report.failure != Failure::None)
    return exitCode(report.failure);
  if (has(Verdict::Falsifiable) || has(Verdict::Unreachable))
    return Violated;
  return has(Verdict::Unknown) || report.isIncomplete ? Unknown : Success;
}

} // namespace lusv::formats
