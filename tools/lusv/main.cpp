// The `lusv` command line. docs/usage.md is its manual.
#include "tools/lsp/server.h"
#include "tools/lusv/commands.h"

#include <CLI/CLI.hpp>

#include <csignal>
#include <unistd.h>

using namespace lusv;
using namespace lusv::cli;

namespace {

/// An option that takes one value each time that it is given.
CLI::Option* repeated(CLI::App& app, const char* name, std::vector<std::string>& into,
                      const char* help) {
  return app.add_option(name, into, help)->allow_extra_args(false);
}

void addReadingOptions(CLI::App& app, ModelOptions& model) {
  repeated(app, "--include-dir", model.includeFolders,
           "Also look for included files here; repeats");
  app.add_option("--dialect", model.dialect, "Whose reading applies: kind2 (default) or jkind");
  app.add_option("--inttype", model.intType,
                 "What int means: int (default), int8, int16, int32 or int64");
  app.add_option("--realtype", model.realType,
                 "What real means: real (default), float16, float32 or float64");
  app.add_option("--expand", model.expand,
                 "Write out arrays and quantifiers with at most this many elements or values");
}

void addMeaningOptions(CLI::App& app, std::string& path, ModelOptions& model) {
  app.add_option("MODEL", path, "A Lustre file, or IR text (.lusir)")->required();
  app.add_option("--node", model.node, "The main node");
  addReadingOptions(app, model);
}

void addModelOptions(CLI::App& app, std::string& path, ModelOptions& model,
                     std::vector<std::string>& properties) {
  addMeaningOptions(app, path, model);
  repeated(app, "--prop", properties, "Check only this property, glob or Boolean stream; repeats");
  app.add_option_function<std::vector<std::string>>(
         "--check",
         [&model](const std::vector<std::string>& faults) {
           model.checkOverflow = llvm::is_contained(faults, "overflow");
           model.checkDivision = llvm::is_contained(faults, "division");
           model.checkDeadlock = llvm::is_contained(faults, "deadlock");
         },
         "Add properties that say that this cannot happen")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember({"overflow", "division", "deadlock"}));
}

void addShowingOptions(CLI::App& app, std::vector<std::string>& watches) {
  repeated(app, "--watch", watches, "More streams to show, those of called nodes too")
      ->delimiter(',');
  app.add_flag("--json", "Print one JSON document");
}

void addModalOptions(CLI::App& app, ModalProperties& modal) {
  repeated(app, "--modal", modal.files, "An InToHyLo file with a modal property; repeats");
  repeated(app, "--atom", modal.atoms, "PROPOSITION=STREAM, for modal properties; repeats");
  repeated(app, "--relation", modal.relations,
           "rN=STREAM: the next steps at which it is true; repeats");
  app.add_option_function<std::string>(
         "--at", [&modal](const std::string& steps) { modal.atInitial = steps == "initial"; },
         "The steps that modal properties speak of; default: reachable")
      ->check(CLI::IsMember({"initial", "reachable"}));
}

void addSummaryOptions(CLI::App& app, Summaries& summaries) {
  app.add_option("--report", summaries.reportFile, "Write an HTML report to this file");
  app.add_option("--junit", summaries.junitFile, "Write JUnit XML to this file");
}

void addExportOptions(CLI::App& app, ExportCommand& command) {
  ExportRequest& request = command.request;
  addModelOptions(app, request.path, request.model, request.properties);
  addModalOptions(app, request.model.modal);
  repeated(app, "--reach", request.reach, "A Boolean stream to make true; repeats");
  app.add_option("--to", request.format, "chc, vmt, btor2, dot or kripke")->required();
  app.add_option("-O", request.runsPasses, "-O0 runs no passes")->check(CLI::Range(0, 1));
  app.add_option("-o,--output", command.file, "Write to this file; default: standard output");
}

void addMergeOptions(CLI::App& app, MergeCommand& command) {
  app.add_option("FILE", command.paths, "What 'lusv check --json' printed")->required();
  app.add_flag("--json", "Print one JSON document");
  addSummaryOptions(app, command.summaries);
}

template <class Request>
void addLimits(CLI::App& app, Request& request) {
  app.add_option("--timeout", request.timeoutSeconds, "Seconds for the whole run")
      ->check(CLI::PositiveNumber);
  app.add_option("--memory", request.memoryMegabytes, "Megabytes for the whole run")
      ->check(CLI::PositiveNumber);
  if constexpr (requires { request.runsPasses; })
    app.add_option("-O", request.runsPasses, "-O0 runs no passes")->check(CLI::Range(0, 1));
  if constexpr (requires { request.jobs; })
    app.add_option("--jobs", request.jobs, "Workers at once; default: one for each core")
        ->check(CLI::Range(1, 4096));
}

void addRealizeOptions(CLI::App& app, RealizeCommand& command) {
  RealizeRequest& request = command.request;
  addMeaningOptions(app, request.path, request.model);
  app.get_option("--node")->description("Check only this node's contract");
  app.add_flag("--json", "Print one JSON document");
  addLimits(app, request);
  app.add_option("--certificate", command.certificateFolder,
                 "Write a .smt2 for each verdict into this folder");
  app.add_option("--implement", command.implementationFile,
                 "Write the program, with a body for each realizable node, to this file");
  app.add_flag("--all-conflicts", request.allConflicts,
               "List every minimal set of guarantees that conflict");
  addSummaryOptions(app, command.summaries);
}

CLI::App& addCoverageOptions(CLI::App& app, CoverageCommand& command) {
  CoverageRequest& request = command.request;
  addMeaningOptions(app, request.path, request.model);
  app.add_option("--coverage", request.criterion, "mcdc (default), decision or mode")
      ->check(CLI::IsMember({"mcdc", "decision", "mode"}));
  app.add_flag("--json", "Print one JSON document");
  app.add_option("--report", command.summaries.reportFile,
                 "Write the coverage, on the source, to this HTML file");
  addLimits(app, request);
  return app;
}

void addCallOptions(CLI::App& app, CheckRequest& request) {
  app.add_flag("--compositional", request.compositional, "Replace each callee by its contract");
  app.add_flag("--modular", request.modular, "Check every node, callees first");
}

void addServerOptions(CLI::App& app, lsp::Settings& settings) {
  addReadingOptions(app, settings.request.model);
  addCallOptions(app, settings.request);
  addLimits(app, settings.request);
  app.get_option("--timeout")->description("Seconds for each run; default: 60");
  app.add_flag("--verify-on-save,!--no-verify-on-save", settings.verifiesOnSave,
               "Whether saving a file verifies it; by default it does");
  app.add_flag("--stdio", "Changes nothing; some editors pass it");
}

void addCheckOptions(CLI::App& app, CheckCommand& command) {
  CheckRequest& request = command.request;
  addModelOptions(app, request.path, request.model, request.properties);
  addShowingOptions(app, request.watches);
  addModalOptions(app, request.model.modal);
  repeated(app, "--reach", request.reach, "A Boolean stream to make true; repeats");
  repeated(app, "--engine", request.engines,
           "Run only these engines, such as bmc,kind,backward,pdr")
      ->delimiter(',');
  repeated(app, "--without", request.without, "Turn off these engines or techniques")
      ->delimiter(',');
  addCallOptions(app, request);
  app.add_option("--depth", request.depth, "Look at steps 0 to N at most")
      ->check(CLI::Range(0U, UINT_MAX));
  addLimits(app, request);
  app.add_option("--cache", request.cache,
                 "Keep lemmas and traces in this folder, and try them first next time");
  app.add_option("--trace", command.traceFolder,
                 "Write a .csv for each counterexample into this folder");
  app.add_option("--certificate", command.certificateFolder,
                 "Write a .smt2 for each proof into this folder");
  app.add_option("--vcd", command.vcdFolder,
                 "Write a .vcd for each counterexample into this folder");
  addSummaryOptions(app, command.summaries);
  app.add_flag("--explain", request.explain, "Say why each property fails, holds or is unknown");
  app.add_flag("--core", request.core, "Give the equations and assumptions that each proof needs");
  app.add_flag("--vacuity", request.vacuity, "Look for vacuous proofs without a budget");
  app.add_flag("--strict", request.strict,
               "Fail on a warning about the source, and on a proof that is vacuous or ill-founded");
  app.add_flag("--cut-sets", request.cutSets,
               "Give the minimal sets of 'weakly' items whose loss breaks each proved property");
  app.add_option_function<std::string>(
      "--shard",
      [&shard = command.shard](const std::string& text) {
        const auto [index, total] = llvm::StringRef(text).split('/');
        if (index.getAsInteger(10, shard.index) || total.getAsInteger(10, shard.count) ||
            shard.index < 1 || shard.index > shard.count)
          throw CLI::ValidationError("--shard takes I/N, with I from 1 to N");
      },
      "I/N: check the I-th of N stable shares of the properties");
  app.add_option("--minimize", request.minimize,
                 "Of the shortest counterexamples, the one that ends with this stream least");
  app.add_option("--maximize", request.maximize, "The same, with this stream greatest");
  app.add_flag("--smooth", request.smooth,
               "Of the shortest counterexamples, the one whose inputs change least");
  app.add_flag("--parse-only", command.parseOnly, "Run the static checks, and stop");
  app.add_flag("--list", command.list, "Print the nodes and the properties, and stop");
  app.add_flag("--print-after-all", request.printAfterAll, "Print the IR after each pass");
  app.add_flag("--stats", request.printStatistics, "Print what each pass did");
  app.add_flag("--time-passes", request.timePasses, "Print each pass's time");
  app.set_version_flag("--list-passes", describePasses, "Print the passes, and stop");
}

void addSimulateOptions(CLI::App& app, SimulateCommand& command) {
  SimulationRequest& request = command.request;
  addModelOptions(app, request.path, request.model, request.properties);
  addShowingOptions(app, request.watches);
  app.add_option("--inputs", request.inputs, "A CSV file with a column for each input");
  app.add_flag("--compare", request.compares,
               "Compare the run with the file's columns for outputs and locals");
  app.add_option("--steps", request.steps, "Steps to run; with no --inputs, on random inputs")
      ->check(CLI::NonNegativeNumber);
  app.add_option("--seed", request.seed, "The seed for random inputs");
  app.add_option("--format", command.format, "table (default), csv or json")
      ->check(CLI::IsMember({"table", "csv", "json"}));
  app.add_flag_callback(
      "--csv", [&command] { command.format = "csv"; }, "The same as --format csv");
}

void addModalCommands(CLI::App& app, ModalCommand& command) {
  app.require_subcommand(1);
  const char* formula = "An InToHyLo file";
  CLI::App& check = *app.add_subcommand("check", "Check a model or a proof");
  check.add_option("FORMULA", command.formula, formula)->required();
  check.add_option("SOLUTION", command.solution, "A solver's output; default: standard input");
  CLI::App& solve = *app.add_subcommand("solve", "Find a model, or show that there is none");
  solve.add_option("FORMULA", command.formula, formula)->required();
  solve.add_flag("--proof", command.options.wantsProof, "Print a proof if there is no model");
  addLimits(solve, command.options);
  CLI::App& draw = *app.add_subcommand("draw", "Print a model as Graphviz DOT");
  draw.add_option("SOLUTION", command.solution, "A solver's output; default: standard input");
  draw.add_option("--formula", command.formula, "Mark the path on which this formula fails");
  for (CLI::App* each : {&check, &solve, &draw})
    each->add_option(
        "--logic", command.options.logic,
        "K (the default), KD, KT, KB, K4, K5, KDB, KTB, KD4, S4, KD5, K45, KD45, KB4 or S5");
}

int refuse(Console& console, const std::string& message, bool mayPrint) {
  console.error(message);
  if (mayPrint)
    console.document([](llvm::json::OStream& out) { out.attributeArray("properties", [] {}); });
  return console.finish(Usage);
}

int run(const std::vector<std::string>& given) {
  std::vector<std::string> arguments = given;
  CLI::App app("lusv verifies Lustre programs, and checks each answer before it gives it.\n"
               "'lusv MODEL' is 'lusv check MODEL'; 'lusv check --help' lists its options.",
               "lusv");
  app.set_version_flag("--version", version());
  app.require_subcommand(1);
  CheckCommand check;
  SimulateCommand simulate;
  CLI::App* checking = app.add_subcommand("check", "Verify a model's properties");
  addCheckOptions(*checking, check);
  addSimulateOptions(*app.add_subcommand("simulate", "Run a model on given or random inputs"),
                     simulate);
  RealizeCommand realize;
  addRealizeOptions(*app.add_subcommand("realize", "Decide whether contracts can be implemented"),
                    realize);
  CoverageCommand coverage;
  CLI::App& testgen =
      addCoverageOptions(*app.add_subcommand("testgen", "Make tests that cover a model"), coverage);
  testgen.add_option("--out", coverage.folder, "Write a .csv for each test into this folder")
      ->required();
  testgen.add_option("--seed", coverage.request.seed, "The seed for random inputs");
  addCoverageOptions(*app.add_subcommand("coverage", "Measure what a suite of tests covers"),
                     coverage)
      .add_option("TEST", coverage.request.tests, "CSV files of inputs")
      ->required();

  ExportCommand exporting;
  addExportOptions(*app.add_subcommand("export", "Write a model in another tool's format"),
                   exporting);
  MergeCommand merge;
  addMergeOptions(*app.add_subcommand("merge", "Join the JSON results of several runs"), merge);
  ModalCommand modal;
  CLI::App& logic = *app.add_subcommand("modal", "Check, solve and draw in modal logic");
  addModalCommands(logic, modal);
  lsp::Settings server;
  addServerOptions(*app.add_subcommand("lsp", "Serve an editor, on standard input and output"),
                   server);

  const std::array words{"check", "realize", "testgen", "coverage", "simulate", "export",
                         "merge", "modal",   "lsp",     "--help",   "-h",       "--version"};
  if (arguments.empty() || !llvm::is_contained(words, arguments[0]))
    arguments.insert(arguments.begin(), "check");
  const bool json = llvm::is_contained(arguments, "--json");
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::ParseError& error) {
    Console console(json);
    console.arguments = given;
    if (error.get_exit_code() == 0) {
      std::ostringstream text;
      app.exit(error, text);
      console.out() << text.str();
      return console.finish(Success);
    }
    return refuse(console, std::string(error.what()) + "; see 'lusv --help'", true);
  }
  if (app.got_subcommand("lsp"))
    return lsp::serve(server);
  Console console(json || simulate.format == "json");
  console.arguments = given;
  if (const CLI::Option* dialect = app.get_subcommands()[0]->get_option_no_throw("--dialect"))
    console.dialect = dialect->empty() ? ModelOptions().dialect : dialect->as<std::string>();
  Files files(console);
  try {
    if (app.got_subcommand("realize"))
      return console.finish(realize.run(console, files));
    if (app.got_subcommand("testgen"))
      return console.finish(coverage.generate(console, files));
    if (app.got_subcommand("coverage"))
      return console.finish(coverage.measure(console, files));
    if (app.got_subcommand("export"))
      return console.finish(exporting.run(console, files));
    if (app.got_subcommand("merge"))
      return console.finish(merge.run(console, files));
    if (logic.parsed()) {
      Console::skipDigests();
      return console.finish(logic.got_subcommand("check")   ? modal.check(console, files)
                            : logic.got_subcommand("solve") ? modal.solve(console, files)
                                                            : modal.draw(console, files));
    }
    return console.finish(checking->parsed() ? check.run(console, files)
                                             : simulate.run(console, files));
  } catch (const Clash& clash) {
    return refuse(console, clash.message, !clash.isOfStandardOutput);
  }
}

} // namespace

int main(int argc, char** argv) {
  // A closed pipe and a file that may grow no more are then errors of the write.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  int code = Other;
  try {
    code = run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    llvm::errs() << "lusv: internal error: " << error.what() << "\n";
  }
  // After a timeout a thread may still be reading the model, so no static object may be destroyed.
  _exit(code);
}
