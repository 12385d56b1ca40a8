#include "tools/lusv-jkind/flags.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>

namespace lusv::jkind {
namespace {

using llvm::StringRef;

const std::map<StringRef, const char*> lacking = {
    {"excel", "Excel output; use -xml, or 'lusv --report'"},
    {"json", "the JSON of FRET's JRealizability; choose Kind 2 in FRET"},
    {"tracelength", "an example run of a realizable contract"},
    {"diagnose", "JRealizability's diagnosis; use 'lusv realize --all-conflicts'"},
    {"synthesis", "JRealizability's synthesis; use 'lusv realize --implement'"},
    {"jlustre2kind", "translation to Kind's dialect"},
    {"jlustre2excel", "translation to Excel"},
    {"benchmark", "JKind's benchmark runner"},
};

/// Returns false for a flag that is not one of these.
bool takeAlone(Call& call, StringRef flag) {
  CheckRequest& request = call.request;
  const std::map<StringRef, bool*> switches = {
      {"help", &call.wantsHelp},       {"version", &call.wantsVersion},
      {"xml", &call.wantsXml},         {"xml_to_stdout", &call.xmlToOutput},
      {"ivc", &request.core},          {"all_ivcs", &call.wantsAllCores},
      {"smooth", &request.smooth},     {"induct_cex", &request.explainsUnknown},
      {"reduce", &call.wantsConflicts}};
  if (switches.contains(flag))
    *switches.at(flag) = true;
  return switches.contains(flag) ||
         llvm::is_contained({"no_bmc", "no_inv_gen", "no_k_induction", "no_slicing", "scratch",
                             "extend_cex", "fixpoint"},
                            flag);
}

void take(Call& call, StringRef flag, StringRef value) {
  unsigned number = 0;
  if (flag == "main")
    call.request.model.node = value;
  else if (flag == "read_advice" || flag == "write_advice")
    (flag == "read_advice" ? call.readAdvice : call.writeAdvice) = value;
  else if (flag != "solver" && value.getAsInteger(10, number))
    call.error = ("-" + flag + " takes a whole number").str();
  else if (flag == "n")
    call.request.depth = std::max(number, 1U) - 1;
  else if (flag == "timeout")
    call.request.timeoutSeconds = number;
}

} // namespace

Call readFlags(const std::vector<std::string>& words) {
  Call call;
  call.request.model.dialect = "jkind";
  llvm::ArrayRef<std::string> rest = words;
  call.isRealizability = llvm::sys::path::filename(rest.consume_front()) == "jrealizability";
  if (!rest.empty() && (rest[0] == "-jkind" || rest[0] == "-jrealizability"))
    call.isRealizability = rest.consume_front() == "-jrealizability";
  if (call.isRealizability)
    call.request.timeoutSeconds = 100;
  while (!rest.empty() && call.error.empty()) {
    const std::string& word = rest.consume_front();
    const StringRef flag = StringRef(word).ltrim('-');
    if (flag.size() == word.size()) {
      if (!std::exchange(call.request.path, word).empty())
        call.error = "give one input file";
    } else if (lacking.contains(flag)) {
      call.error = word + " asks for what lusv lacks: " + lacking.at(flag);
    } else if (!llvm::is_contained(
                   {"main", "n", "timeout", "pdr_max", "solver", "read_advice", "write_advice"},
                   flag)) {
      call.error = takeAlone(call, flag) ? "" : "unknown flag '" + word + "'";
    } else if (rest.empty()) {
      call.error = word + " needs a value";
    } else {
      take(call, flag, rest.consume_front());
    }
  }
  if (call.error.empty() && call.request.path.empty() && !call.wantsHelp && !call.wantsVersion)
    call.error = "give one input file";
  call.request.core |= call.wantsAllCores;
  call.wantsXml |= call.xmlToOutput;
  return call;
}

} // namespace lusv::jkind
