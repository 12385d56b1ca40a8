#include "tools/lusv-kind2/flags.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <cmath>
#include <map>
#include <utility>

namespace lusv::kind2 {
namespace {

using llvm::StringRef;

/// Flags that ask for an analysis, unless their value is false.
const std::map<StringRef, const char*> lacking = {
    {"--mcs", "cut sets after a check; use --enable MCS"},
    {"--testgen", "Kind 2's test generation; use 'lusv testgen'"},
    {"--certif", "Kind 2's certificates; use 'lusv --certificate'"},
    {"--proof", "LFSC proofs; use 'lusv --certificate'"},
    {"--compile", "compilation to Rust"},
    {"--contract_gen", "contract generation"},
    {"--assumption_gen", "assumption generation"},
    {"--translate_contracts", "translating contracts"},
    {"--minimize_program", "printing a minimised program"},
    {"--lus_main_const", "realizability checking of a constant"},
};

/// The flags that choose how Kind 2 works or prints, or that tune an analysis which is off.
bool onlyTunes(StringRef flag) {
  static const llvm::Regex tuning(
      "^--((smt|bmc|ind|ic3|ic3qe|ic3ia|pdr|invgen|c2i|qe|ivc|mcs|testgen|interpreter|certif|"
      "print|dump|log|check_contract|lus_push|arith|assump|two_state|monitor)_.*|"
      ".*_(bin|solver|jar)|"
      "slice_nodes|color|output_dir|debug|debug_log|real_precision|old_frontend|check_sat_assume|"
      "inline_arrays|var_array_size|refinement|check_environment|timeout_virtual|short_names|"
      "disable|enforce_func_congruence|ae_val_use_ctx|order_var_by_elim|general_lbound|"
      "contract_gen_depth|outputs_in_assumption|assumption_gen_iter|only_user_candidates|"
      "arrays_rec|show_props)$");
  return tuning.match(flag);
}

bool isFalse(StringRef value) { return llvm::is_contained({"false", "off", "0"}, value); }

StringRef newName(StringRef flag) {
  return flag == "--timeout_wall" ? "--timeout" : flag == "--bmc_max" ? "--unroll_max" : flag;
}

class Reader {
public:
  explicit Reader(llvm::ArrayRef<std::string> words) {
    for (bool areFlags = true; !words.empty();) {
      const std::string& word = words.consume_front();
      if (!areFlags || !word.starts_with("-") || word == "-")
        require(std::exchange(call_.request.path, word).empty(), "give one input file");
      else if (word == "--")
        areFlags = false;
      else if (takeAlone(word))
        continue;
      else if (require(!words.empty(), "flag '" + word + "' is unknown, or needs a value"))
        given_[newName(word)].emplace_back(words.consume_front());
    }
  }

  Call read() {
    readTask();
    readModel();
    readChecks();
    readLimits();
    if (const bool wantsCores = truth("--ivc", false); call_.task == Call::CutSets)
      readCutSets();
    else if (wantsCores)
      readCores();
    if (call_.task == Call::Interpreter) {
      call_.inputsFile = last("--interpreter_input_file").value_or("");
      if (const int64_t steps = number("--interpreter_steps", 0); steps != 0)
        call_.steps = steps;
    }
    for (const auto& [flag, values] : given_)
      readOther(flag, values.back());
    return std::move(call_);
  }

private:
  /// Returns false for a flag that takes a value.
  bool takeAlone(StringRef flag) {
    if (flag == "-json" || flag == "-ijson" || flag == "-xml")
      call_.format = flag == "-xml" ? Call::Xml : flag == "-json" ? Call::Json : Call::JsonObjects;
    else if (flag == "-h" || flag == "--help" || flag == "--help_of")
      call_.wantsHelp = true;
    else if (flag == "--version")
      call_.wantsVersion = true;
    else if (llvm::is_contained({"-qq", "-q", "-s", "-w", "-v", "-vv", "-vvv", "--smt_trace"},
                                flag))
      ignore(flag);
    else
      return false;
    return true;
  }

  void readTask() {
    const std::map<StringRef, Call::Task> tasks = {{"MCS", Call::CutSets},
                                                   {"CONTRACTCK", Call::Realizability},
                                                   {"interpreter", Call::Interpreter}};
    for (const StringRef module : all("--enable")) {
      if (module == "contract_monitor") {
        refuse("--enable " + module, "monitoring a contract; use 'lusv simulate'");
      } else if (const auto task = tasks.find(module); task == tasks.end()) {
        ignore("--enable " + module);
      } else {
        require(call_.task == Call::Check || call_.task == task->second,
                "enable only one of CONTRACTCK, MCS and interpreter");
        call_.task = task->second;
      }
    }
    call_.request.staticOnly = truth("--only_parse", false);
    call_.wantsDeclarations = truth("--lsp", false);
    const StringRef mode = last("--exit_code_mode").value_or("results_and_errors");
    call_.onlyErrorsFail = mode == "only_errors";
    require(call_.onlyErrorsFail || mode == "results_and_errors",
            "--exit_code_mode takes only_errors or results_and_errors");
    if (call_.task == Call::Realizability && truth("--check_environment", false))
      refuse("--check_environment true", "realizability checking of the assumptions");
  }

  void readModel() {
    ModelOptions& model = call_.request.model;
    model.node = last("--lus_main").value_or("");
    model.needsFirstValues = truth("--lus_strict", false);
    for (const StringRef folder : all("--include_dir"))
      model.includeFolders.push_back(folder.str());
    call_.shownPath = last("--fake_filepath").value_or("");
    call_.mainType = last("--lus_main_type").value_or("");
    require(call_.mainType.empty() || (call_.task == Call::Realizability && model.node.empty()),
            "--lus_main_type needs --enable CONTRACTCK, and no --lus_main");
    if (const StringRef format = last("--input_format").value_or("lustre");
        format != "lustre" && format != "extension")
      refuse("--input_format " + format, "input that is not Lustre");
  }

  void readChecks() {
    CheckRequest& request = call_.request;
    request.modular = truth("--modular", false);
    request.compositional = truth("--compositional", false);
    call_.checksCallees = truth("--check_subproperties", true);
    call_.checksReach = truth("--check_reach", true);
    call_.checksNonVacuity = request.reachesModes = truth("--check_nonvacuity", true);
    call_.checksModes = truth("--check_modes", true);
    call_.checksBodies = truth("--check_implem", true);
  }

  /// Nodes are checked side by side, so the time for one is the time for all.
  void readLimits() {
    if (const int64_t depth = number("--unroll_max", 0); depth != 0)
      call_.request.depth = std::min<int64_t>(depth, UINT_MAX);
    for (const StringRef flag : {"--timeout", "--timeout_analysis"}) {
      double seconds = 0;
      std::optional<double>& limit = call_.request.timeoutSeconds;
      if (require(llvm::to_float(last(flag).value_or("0"), seconds) && seconds >= 0 &&
                      std::isfinite(seconds),
                  flag + " takes a number of seconds") &&
          seconds > 0)
        limit = std::min(seconds, limit.value_or(seconds));
    }
  }

  void readCores() {
    readElements("--ivc", {"node_calls", "contracts", "equations", "assertions"});
    CheckRequest& request = call_.request;
    request.core = true;
    request.minimalCore = !truth("--ivc_approximate", true);
    call_.wantsMustSet = truth("--ivc_must_set", false);
    request.mostCuts = call_.wantsAll || call_.wantsMustSet ? SIZE_MAX : 0;
    request.largestCut = call_.wantsAll ? SIZE_MAX : 1;
  }

  void readCutSets() {
    readElements("--mcs", {"annotations"});
    call_.request.mostCuts = call_.wantsAll ? SIZE_MAX : 1;
    if (const int64_t most = number("--mcs_max_cardinality", -1); most >= 0)
      call_.request.largestCut = most;
    if (!truth("--mcs_per_property", true))
      refuse("--mcs_per_property false", "cut sets of several properties together");
  }

  void readElements(const std::string& prefix, const std::set<std::string>& byDefault) {
    for (const StringRef each : all(prefix + "_category"))
      if (require(llvm::is_contained(
                      {"node_calls", "contracts", "equations", "assertions", "annotations"}, each),
                  prefix + "_category takes node_calls, contracts, equations, assertions or "
                           "annotations"))
        call_.categories.insert(each.str());
    if (call_.categories.empty())
      call_.categories = byDefault;
    if (call_.categories.contains("node_calls") && !call_.categories.contains("equations"))
      refuse(prefix + "_category node_calls", "dropping calls and no equations; add 'equations'");
    call_.onlyMainNode = truth(prefix + "_only_main_node", false);
    call_.wantsAll = truth(prefix + "_all", false);
  }

  void readOther(StringRef flag, StringRef value) {
    if (lacking.contains(flag) && !isFalse(value) && value != "no")
      refuse(flag + " " + value, lacking.at(flag));
    else if (require(lacking.contains(flag) || onlyTunes(flag), "unknown flag '" + flag + "'"))
      ignore(flag + " " + value);
  }

  /// Each flag can be read once. What is never read is left for readOther.
  std::vector<StringRef> all(StringRef flag) {
    std::vector<StringRef> values = given_.lookup(flag);
    given_.erase(flag);
    return values;
  }

  std::optional<StringRef> last(StringRef flag) {
    const std::vector<StringRef> values = all(flag);
    return values.empty() ? std::nullopt : std::optional(values.back());
  }

  bool truth(StringRef flag, bool byDefault) {
    const StringRef value = last(flag).value_or(byDefault ? "true" : "false");
    require(isFalse(value) || llvm::is_contained({"true", "on", "1"}, value),
            flag + " takes true or false");
    return !isFalse(value);
  }

  /// The default is also the least value.
  int64_t number(StringRef flag, int64_t byDefault) {
    int64_t result = byDefault;
    if (const std::optional<StringRef> value = last(flag))
      require(!value->getAsInteger(10, result) && result >= byDefault,
              flag + " takes a whole number");
    return std::max(result, byDefault);
  }

  bool require(bool holds, const llvm::Twine& otherwise) {
    if (!holds)
      call_.errors.push_back(otherwise.str());
    return holds;
  }

  void refuse(const llvm::Twine& flag, const char* what) {
    call_.errors.push_back((flag + " asks for what lusv lacks: " + what).str());
  }

  void ignore(const llvm::Twine& flag) {
    call_.notes.push_back((flag + " only tunes Kind 2, and is ignored").str());
  }

  Call call_;
  llvm::MapVector<StringRef, std::vector<StringRef>> given_;
};

} // namespace

Call readFlags(const std::vector<std::string>& arguments) { return Reader(arguments).read(); }

} // namespace lusv::kind2
