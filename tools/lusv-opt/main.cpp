// Runs passes on a file and prints the IR. docs/ir.md is its manual.
#include "backend/lookahead/pass.h"
#include "frontend/intohylo/reader.h"
#include "frontend/irtext/reader.h"
#include "ir/module_text.h"
#include "ir/printer.h"
#include "passes/module/abstract.h"
#include "passes/pass_manager.h"
#include "tools/liblusv/modal_targets.h"
#include "tools/liblusv/model.h"

#include <CLI/CLI.hpp>
#include <lusv/check.h>

using namespace lusv;

namespace {

bool isModal(llvm::StringRef path) { return path.ends_with_insensitive(".intohylo"); }

/// The passes on modules, which come before all others.
struct ModulePasses {
  bool abstracts = false, inlines = false;
};

ModulePasses takeModulePasses(std::vector<std::string>& names) {
  const auto take = [&](const char* name) {
    const bool isFirst = !names.empty() && names[0] == name;
    names.erase(names.begin(), names.begin() + (isFirst ? 1 : 0));
    return isFirst;
  };
  return {take("abstract"), take("inline")};
}

irtext::Contents read(const std::string& path, const ModelOptions& options, ModulePasses passes,
                      ir::Diagnostics& diagnostics) {
  const ir::SourceRef source = detail::readFile(path, diagnostics);
  const bool isText = path == "-" || llvm::StringRef(path).ends_with_insensitive(".lusir");
  irtext::Contents contents = isText ? irtext::read(source, diagnostics) : irtext::Contents();
  if (isModal(path))
    if (std::optional<ir::Formula> formula = intohylo::read(source, diagnostics))
      contents.systems.push_back(std::move(formula->system));
  if (isModal(path) || (isText && !contents.module))
    return contents;

  detail::Model model({path == "-" ? "stdin.lusir" : path, source->text},
                      detail::forNames(options, {}), diagnostics);
  detail::ModalTargets modal(model, options);
  if (passes.inlines)
    modal.readAtoms(model.mainNodes(), {});
  std::vector<ir::NodeIndex> mains;
  contents = {};
  for (const std::string& node : model.mainNodes()) {
    mains.push_back(model.root(node).index);
    if (!passes.inlines)
      continue;
    ir::Inlined inlined = passes.abstracts
                              ? model.inlined(model.root(node), {backend::Precision::All})
                              : model.inlined(node);
    modal.addDeclared(inlined, {});
    modal.addFiles(inlined);
    contents.systems.push_back(std::move(inlined.system));
  }
  if (passes.inlines)
    return contents;
  for (const std::string& node : model.mainNodes())
    for (const lustre::ModalAnnotation& each : model.annotations(node))
      diagnostics.warning(each.at, "a module has no modal properties, so this one is left out");
  contents.module = passes.abstracts
                        ? passes::abstract(model.module(), mains, passes::hasUsableContract)
                        : model.module();
  if (!passes.abstracts)
    for (auto [index, node] : llvm::enumerate(contents.module->nodes))
      node.isMain = llvm::is_contained(mains, index);
  return contents;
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
  std::string emits = "system";
  app.add_option("--emit", emits, "system, or module for the IR before inlining")
      ->check(CLI::IsMember({"system", "module"}));
  bool runsPasses = true;
  app.add_option("-O", runsPasses, "-O0 runs no passes");
  app.add_option("--node", options.node, "The main node");
  app.add_option("--dialect", options.dialect, "kind2 or jkind");
  app.add_option("--inttype", options.intType, "What int means");
  app.add_option("--realtype", options.realType, "What real means");
  app.add_option("--expand", options.expand, "The most elements or values that are written out");
  std::vector<std::string> checks;
  app.add_option("--check", checks, "overflow, division or both")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember({"overflow", "division"}));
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

  options.checkOverflow = llvm::is_contained(checks, "overflow");
  options.checkDivision = llvm::is_contained(checks, "division");
  std::erase(names, "");
  ModulePasses onModule = takeModulePasses(names);
  const bool emitsModule = emits == "module";
  const bool isMisplaced = llvm::is_contained(names, "abstract") ||
                           llvm::is_contained(names, "inline") ||
                           (emitsModule && (onModule.inlines || !names.empty()));
  onModule.inlines = !emitsModule;
  auto pipeline = *chosen || !runsPasses ? passes::findPasses(names, backend::lookaheadPass())
                  : isModal(path)        ? passes::modalPipeline()
                                         : passes::defaultPipeline();
  ir::Diagnostics diagnostics;
  irtext::Contents contents;
  std::vector<ir::System>& systems = contents.systems;
  int code = 0;
  try {
    const std::string unknown = pipeline ? "" : llvm::toString(pipeline.takeError());
    if (isMisplaced || !unknown.empty())
      detail::refuse(diagnostics, Failure::Request,
                     !isMisplaced ? unknown
                                  : "'abstract' and then 'inline' come before all other passes, "
                                    "and --emit module takes only 'abstract'");
    contents = read(path, options, onModule, diagnostics);
    if (diagnostics.hasErrors())
      throw detail::Refusal{Failure::Input};
    if (emitsModule && !contents.module)
      detail::refuse(diagnostics, Failure::Request, "this file is flat, so it has no module");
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
  if (contents.module)
    ir::print(*contents.module, llvm::outs());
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
