#include "passes/pass_manager.h"

#include "ir/printer.h"
#include "ir/verifier.h"
#include "passes/passes.h"

#include <llvm/Support/Format.h>

#include <chrono>
#include <stdexcept>

namespace lusv::passes {
namespace {

const Pass table[] = {
    {"strip-wires", "Replace each wire by its value", stripWires},
    {"first-step", "Turn first-step guards into initial values", firstStep},
    {"fold", "Fold constants and apply local rewrites", fold},
    {"cone", "Keep what the targets and assumptions depend on", cone},
    {"latches", "Remove constant latches and merge equivalent ones", mergeLatches},
    {"enumerate", "Turn numbers that choose among a few constants into Booleans", enumerate},
    {"split", "Split conjunctions of properties into cases", split},
    {"nnf", "Push negations down to the atoms, and flatten junctions", negationNormalForm},
    {"merge-boxes", "Merge boxes in a conjunction, and diamonds in a disjunction", mergeBoxes},
};

/// Appends one more step to the way back. `step` speaks of `state.system`, which is then replaced.
void extend(Simplified& state, PassResult step) {
  ir::ValueMap images = std::move(state.back.variables);
  // An input that the pass has added is a new one in the original too.
  for (const ir::Value input : state.system.inputs())
    if (!images.contains(input))
      images[input] = state.original.addInput(state.system.type(input), state.system.stream(input));
  const auto back = [&](ir::Value value) {
    return ir::translate(state.system, value, state.original, images);
  };
  // In the system's order, so that the ids of new terms are the same on every run.
  for (const llvm::ArrayRef<ir::Value> variables : {step.system.inputs(), step.system.latches()})
    for (const ir::Value variable : variables)
      step.back.variables[variable] = back(step.back.variables.at(variable));
  llvm::append_range(state.back.facts, llvm::map_range(step.back.facts, back));
  state.back.variables = std::move(step.back.variables);
  state.system = std::move(step.system);
}

void verifyAfter(const Pass& pass, const ir::System& system) {
  ir::Diagnostics diagnostics;
  if (!ir::verify(system, diagnostics))
    throw std::logic_error("after pass '" + pass.name.str() + "': " + diagnostics.all()[0].message);
}

} // namespace

llvm::ArrayRef<Pass> allPasses() { return table; }

std::vector<Pass> defaultPipeline() {
  return llvm::cantFail(findPasses({"strip-wires", "first-step", "fold", "cone", "enumerate",
                                    "cone", "latches", "fold", "cone", "split"}));
}

std::vector<Pass> modalPipeline() { return llvm::cantFail(findPasses({"nnf", "merge-boxes"})); }

llvm::Expected<std::vector<Pass>> findPasses(llvm::ArrayRef<std::string> names,
                                             llvm::ArrayRef<Pass> more) {
  const auto all = llvm::to_vector(llvm::concat<const Pass>(allPasses(), more));
  std::vector<std::string> known;
  for (const Pass& pass : all)
    known.push_back(pass.name.str());
  std::vector<Pass> passes;
  for (const std::string& name : names) {
    const auto found = llvm::find(known, name);
    if (found == known.end())
      return llvm::createStringError("no pass is named '" + name + "'" +
                                     ir::didYouMean(name, known));
    passes.push_back(all[found - known.begin()]);
  }
  return passes;
}

Simplified simplify(ir::System system, llvm::ArrayRef<Pass> pipeline,
                    const Instrumentation& instrumentation) {
  Simplified state{system, std::move(system)};
  for (const llvm::ArrayRef<ir::Value> variables : {state.system.inputs(), state.system.latches()})
    for (const ir::Value variable : variables)
      state.back.variables[variable] = variable;

  for (const Pass& pass : pipeline) {
    Statistics statistics;
    const auto start = std::chrono::steady_clock::now();
    extend(state, pass.run(state.system, statistics));
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    if (instrumentation.verifyEach)
      verifyAfter(pass, state.system);
    llvm::raw_ostream* out = instrumentation.out;
    if (instrumentation.printAfterAll)
      ir::print(state.system, *out << "// after " << pass.name << "\n");
    if (instrumentation.statistics)
      for (const auto& [name, count] : statistics)
        *out << llvm::format("%10llu  ", count) << pass.name << "." << name << "\n";
    if (instrumentation.timePasses)
      *out << llvm::format("%7.2f ms  ", time.count()) << pass.name << "\n";
  }
  return state;
}

} // namespace lusv::passes
