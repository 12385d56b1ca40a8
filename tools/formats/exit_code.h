// The exit codes, which the JSON document also holds.
#pragma once

#include <lusv/check.h>

namespace lusv::formats {

enum ExitCode : uint8_t {
  Success = 0,
  Other = 1,
  Usage = 2,
  BadInput = 3,
  Unknown = 30,
  Violated = 40
};

/// Whether it is a verdict that the user did not want.
bool isBad(Verdict verdict);

ExitCode exitCode(Failure failure);
ExitCode exitCode(const Report& report);

} // namespace lusv::formats
