#include "tools/lusv-kind2/flags.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <cmath>
#include <map>
#include <utility>

namespace lusv::kind2 {
namespace {

using llvm::StringRef;

/// Flags that ask for an analysis unless their value is false, and modules that are one.
const std::map<StringRef, const char*> lacking = {
    {"CONTRACTCK", "realizability checking"},
    {"MCS", "minimal cut sets"},
    {"interpreter", "Kind 2's interpreter; use 'lusv simulate'"},
    {"--mcs", "minimal cut sets"},
    {"--ivc_all", "finding all cores"},
    {"--ivc_must_set", "must sets"},
    {"--testgen", "test generation"},
    {"--certif", "Kind 2's certificates; use 'lusv --certificate'"},
    {"--proof", "LFSC proofs; use 'lusv --certificate'"},
    {"--compile", "compilation to Rust"},
    {"--contract_gen", "contract generation"},
    {"--assumption_gen", "assumption generation"},
    {"--minimize_program", "printing a minimised program"},
    {"--lsp", "the language server's output"},
    {"--lus_main_type", "realizability checking of a type"},
    {"--lus_main_const", "realizability checking of a constant"},
};

/// The flags that choose how Kind 2 works or prints, or that tune an analysis which is off.
bool onlyTunes(StringRef flag) {
  return llvm::
      Regex("^--((smt|bmc|ind|ic3|ic3qe|ic3ia|pdr|invgen|c2i|qe|ivc|mcs|testgen|interpreter|certif|"
            "print|dump|log|check_contract|lus_push|arith|assump|two_state|ivc_uc)_.*|.*_(bin|"
            "solver)|"
            "slice_nodes|color|output_dir|debug|debug_log|real_precision|old_frontend|lus_strict|"
            "check_sat_assume|inline_arrays|var_array_size|refinement|check_modes|check_implem|"
            "check_environment|timeout_virtual|short_names)$")
          .match(flag);
}

class Reader {
public:
  Call call;

  /// Returns false for a flag that takes a value.
  bool takeAlone(StringRef flag) {
    if (flag == "-json" || flag == "-xml")
      call.format = flag == "-xml" ? Call::Xml : Call::Json;
    else if (flag == "-h" || flag == "--help")
      call.wantsHelp = true;
    else if (flag == "--version")
      call.wantsVersion = true;
    else if (flag == "-ijson")
      call.errors.emplace_back("-ijson is not supported; use -json");
    else if (llvm::is_contained({"-qq", "-q", "-s", "-w", "-v", "-vv", "-vvv", "--smt_trace"},
                                flag))
      ignore(flag);
    else
      return false;
    return true;
  }

  void take(StringRef flag, StringRef value) {
    CheckRequest& request = call.request;
    const std::map<StringRef, bool*> switches = {{"--modular", &request.modular},
                                                 {"--compositional", &request.compositional},
                                                 {"--only_parse", &request.staticOnly},
                                                 {"--check_subproperties", &call.checksCallees},
                                                 {"--check_reach", &call.checksReach},
                                                 {"--check_nonvacuity", &call.checksNonVacuity},
                                                 {"--ivc", &request.core}};
    const StringRef asked = flag == "--enable" ? value : flag;
    if (lacking.contains(asked) && !isFalse(value) && value != "no") {
      call.errors.push_back(
          (flag + " " + value + " asks for what lusv lacks: " + lacking.at(asked)).str());
    } else if (switches.contains(flag)) {
      *switches.at(flag) = truth(flag, value);
    } else if (flag == "--ivc_approximate") {
      request.minimalCore = !truth(flag, value);
    } else if (flag == "--lus_main") {
      if (!std::exchange(request.model.node, value.str()).empty())
        call.errors.emplace_back("--lus_main can be given only once");
    } else if (flag == "--include_dir") {
      request.model.includeFolders.push_back(value.str());
    } else if (flag == "--fake_filepath") {
      call.shownPath = value.str();
    } else if (flag == "--exit_code_mode") {
      call.onlyErrorsFail = value == "only_errors";
      require(call.onlyErrorsFail || value == "results_and_errors", flag,
              "only_errors or results_and_errors");
    } else if (flag == "--unroll_max" || flag == "--bmc_max") {
      unsigned depth = 0;
      require(!value.getAsInteger(10, depth), flag, "a whole number");
      request.depth = depth == 0 ? std::nullopt : std::optional(depth);
    } else if (flag == "--timeout" || flag == "--timeout_wall" || flag == "--timeout_analysis") {
      limitTime(flag, value);
    } else if (flag == "--enable" || flag == "--disable" || lacking.contains(flag) ||
               onlyTunes(flag)) {
      ignore(flag + " " + value);
    } else {
      call.errors.push_back(("unknown flag '" + flag + "'").str());
    }
  }

private:
  static bool isFalse(StringRef value) { return llvm::is_contained({"false", "off", "0"}, value); }

  void require(bool holds, StringRef flag, const char* what) {
    if (!holds)
      call.errors.push_back((flag + " takes " + what).str());
  }

  bool truth(StringRef flag, StringRef value) {
    require(isFalse(value) || llvm::is_contained({"true", "on", "1"}, value), flag,
            "true or false");
    return !isFalse(value);
  }

  void ignore(const llvm::Twine& flag) {
    call.notes.push_back((flag + " only tunes Kind 2, and is ignored").str());
  }

  /// Nodes are checked side by side, so the limit for one is the limit for all.
  void limitTime(StringRef flag, StringRef value) {
    double seconds = 0;
    require(llvm::to_float(value, seconds) && seconds >= 0 && std::isfinite(seconds), flag,
            "a number of seconds");
    std::optional<double>& limit = call.request.timeoutSeconds;
    if (seconds > 0 && std::isfinite(seconds))
      limit = std::min(seconds, limit.value_or(seconds));
  }
};

} // namespace

Call readFlags(const std::vector<std::string>& arguments) {
  Reader reader;
  Call& call = reader.call;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::string& word = arguments[i];
    if (!word.starts_with("-") || word == "-") {
      if (!std::exchange(call.request.path, word).empty())
        call.errors.emplace_back("give one input file");
    } else if (!reader.takeAlone(word)) {
      if (++i == arguments.size())
        call.errors.push_back("flag '" + word + "' is unknown, or needs a value");
      else
        reader.take(word, arguments[i]);
    }
  }
  return call;
}

} // namespace lusv::kind2
