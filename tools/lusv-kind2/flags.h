// Kind 2's command line, as a request to lusv.
#pragma once

#include <lusv/check.h>

namespace lusv::kind2 {

struct Call {
  enum Format : uint8_t { Text, Json, Xml };

  CheckRequest request;
  Format format = Text;
  bool wantsHelp = false, wantsVersion = false;
  bool checksCallees = true, checksReach = true, checksNonVacuity = true;
  bool onlyErrorsFail = false;
  std::string shownPath; ///< The name to give a program that comes on standard input.
  std::vector<std::string> notes, errors;
};

Call readFlags(const std::vector<std::string>& arguments);

} // namespace lusv::kind2
