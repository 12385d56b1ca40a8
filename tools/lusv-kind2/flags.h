// Kind 2's command line, as a request to lusv.
#pragma once

#include <lusv/check.h>

#include <set>

namespace lusv::kind2 {

struct Call {
  enum Format : uint8_t { Text, Json, JsonObjects, Xml };
  enum Task : uint8_t { Check, CutSets, Realizability, Interpreter };

  CheckRequest request;
  Format format = Text;
  Task task = Check;
  bool wantsHelp = false, wantsVersion = false, wantsDeclarations = false;
  bool checksCallees = true, checksReach = true, checksNonVacuity = true;
  bool checksModes = true, checksBodies = true;
  bool onlyErrorsFail = false;
  std::string shownPath; ///< The name to give a program that comes on standard input.
  std::string mainType;

  // For cores, or for cut sets.
  std::set<std::string> categories;
  bool onlyMainNode = false, wantsAll = false, wantsMustSet = false;

  std::string inputsFile;
  std::optional<uint64_t> steps;

  std::vector<std::string> notes, errors;
};

Call readFlags(const std::vector<std::string>& arguments);

} // namespace lusv::kind2
