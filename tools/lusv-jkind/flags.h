// The command lines of JKind and JRealizability, as a request to lusv.
#pragma once

#include <lusv/check.h>

namespace lusv::jkind {

struct Call {
  CheckRequest request;
  bool isRealizability = false;
  bool wantsHelp = false, wantsVersion = false;
  bool wantsXml = false, xmlToOutput = false;
  bool wantsAllCores = false, wantsConflicts = false;
  std::string readAdvice, writeAdvice;
  std::string error;
};

/// The first word is the program's name, which may be `jrealizability`.
Call readFlags(const std::vector<std::string>& words);

} // namespace lusv::jkind
