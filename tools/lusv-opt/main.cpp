// Runs passes on a file and prints the IR. docs/ir.md is its manual.
#include "backend/lookahead/pass.h"
#include "frontend/intohylo/reader.h"
#include "frontend/irtext/reader.h"
#include "ir/printer.h"
#include "passes/pass_manager.h"
#include "tools/liblusv/modal_targets.h"
#include "tools/liblusv/model.h"

#include <CLI/CLI.hpp>
#include <lusv/check.h>

using namespace lusv;

namespace {

bool isModal(llvm::StringRef path) { return path.ends_with_insensitive(".intohylo"); }

std::vector<ir::System> read(const std::string& path, const ModelOptions& options,
                             ir::Diagnostics& diagnostics) {
  const ir::SourceRef source = detail::Model::read(path, diagnostics);
  if (path == "-" || llvm::StringRef(path).ends_with_insensitive(".lusir"))
    return irtext::read(source, diagnostics);
  if (isModal(path)) {
    std::optional<ir::Formula> formula = intohylo::read(source, diagnostics);
    return formula ? std::vector{std::move(formula->system)} : std::vector<ir::System>();
  }
  const detail::Model model(source, options, diagnostics);
  std::vector<ir::System> systems;
  const detail::ModalTargets modal(model, options);
  for (const std::string& node : model.mainNodes()) {
    lustre::Lowered lowered = model.lower(node);
    modal.addDeclared(lowered);
    modal.addFiles(lowered);
    systems.push_back(std::move(lowered.system));
  }
  return systems;
}

} // namespace

int main(int argc, char** argv) {
  CLI::App app("Runs passes on Lustre or IR text, and prints the IR.", "lusv-opt");
  std::string path;
  ModelOptions options;
  std::vector<std::string> names;
  passes::Instrumentation instrumentation{.out = &llvm::errs(), .verifyEach = true};
  app.add_option("FILE", path, "A .lus, .intohylo or .lusir file; - is IR text on standard input")
      ->required();
  const CLI::Option* chosen =
      app.add_option("--passes", names, "The passes to run; default: those that lusv runs")
          ->delimiter(',')
          ->allow_extra_args(false);
  bool runsPasses = true;
  app.add_option("-O", runsPasses, "-O0 runs no passes");
  app.add_option("--node", options.node, "The main node");
  app.add_option("--dialect", options.dialect, "kind2 or jkind");
  app.add_option("--inttype", options.intType, "What int means");
  app.add_option("--realtype", options.realType, "What real means");
  app.add_option("--modal", options.modal.files, "A modal property of the program")
      ->allow_extra_args(false);
  app.add_option("--atom", options.modal.atoms, "PROPOSITION=STREAM")->allow_extra_args(false);
  app.add_option("--relation", options.modal.relations, "rN=STREAM")->allow_extra_args(false);
  app.add_flag("--print-after-all", instrumentation.printAfterAll, "Print the IR after each pass");
  app.add_flag("--stats", instrumentation.statistics, "Print what each pass did");
  app.add_flag("--time-passes", instrumentation.timePasses, "Print each pass's time");
  app.set_version_flag("--list-passes", describePasses(), "Print the passes, and stop");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  std::erase(names, "");
  auto pipeline = *chosen || !runsPasses ? passes::findPasses(names, backend::lookaheadPass())
                  : isModal(path)        ? passes::modalPipeline()
                                         : passes::defaultPipeline();
  ir::Diagnostics diagnostics;
  std::vector<ir::System> systems;
  int code = 2;
  try {
    if (pipeline) {
      systems = read(path, options, diagnostics);
      code = diagnostics.hasErrors() ? 3 : 0;
    } else {
      diagnostics.error({}, llvm::toString(pipeline.takeError()));
    }
  } catch (const detail::Refusal& refusal) {
    code = refusal.failure == Failure::Request ? 2 : 3;
  }
  for (const ir::Diagnostic& diagnostic : diagnostics.all())
    llvm::errs() << ir::render(diagnostic);
  if (code != 0)
    return code;
  const auto isModalTarget = [](const ir::Target& each) {
    return each.origin == ir::Target::Origin::Modal;
  };
  if (!*chosen && runsPasses && llvm::any_of(systems, [&](const ir::System& each) {
        return llvm::any_of(each.targets, isModalTarget);
      }))
    pipeline->insert(pipeline->begin(), backend::lookaheadPass());
  ir::printHeader(llvm::outs());
  try {
    for (ir::System& system : systems)
      ir::print(passes::simplify(std::move(system), *pipeline, instrumentation).system,
                llvm::outs());
  } catch (const std::runtime_error& error) {
    llvm::errs() << ir::render({ir::Severity::Error, {}, error.what()});
    return 1;
  }
  return 0;
}
