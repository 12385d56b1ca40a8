#include "tools/liblusv/implementer.h"

#include "ir/tuning.h"

namespace lusv::detail {

using Component = lustre::Program::Component;

void Implementer::warn(const Component& node, const std::string& text) const {
  say_({ir::Severity::Warning, loaded_.program.module.nodes[node.index].location, text});
}

void Implementer::add(const Component& node, ir::Game& game,
                      const backend::DetachedTerms& strategy) {
  const std::vector<ir::Value> terms = backend::attach(game.system, strategy);
  if (llvm::Error error = file_.add(node, game, terms))
    return warn(node, "'" + node.name + "' is written as it was, since " +
                          llvm::toString(std::move(error)));
  coverModes(node, game, terms);
}

/// Modes need not be exhaustive to be realizable, but a check of the body asks for that too.
void Implementer::coverModes(const Component& node, const ir::Game& game,
                             llvm::ArrayRef<ir::Value> terms) {
  std::vector<ir::Value> modes;
  std::vector<std::string> names;
  for (const ir::Value wire : game.system.wires()) {
    if (const ir::Stream& stream = game.system.stream(wire); stream.isMode && !stream.call) {
      modes.push_back(wire);
      // Of two imports of one contract, only the first can be named.
      if (!llvm::is_contained(stream.name, '~'))
        names.push_back(stream.name);
    }
  }
  if (modes.empty())
    return;
  backend::VerifyRequest request{game.system, backend::defaultPassNames()};
  ir::System& system = request.system;
  request.settings = {.budget = tuning::conflictFirstBudget, .wantsShortTraces = false};
  for (const auto [output, term] : llvm::zip(game.outputValues(), terms))
    system.assumptions.push_back({system.make(ir::Op::Eq, {output, term})});
  system.targets = {{"no mode", {system.make(ir::Op::Not, system.any(modes))}}};
  const auto settled = [this, &node, names](uint32_t, const backend::Outcome& outcome,
                                            backend::Stop) {
    if (outcome.verdict != backend::Reachability::Unreachable)
      warn(node, "there may be steps with no active mode, so the contract that is written has one "
                 "more, '" +
                     file_.addLastMode(node, names) + "', which ensures nothing");
  };
  scheduler_.submit(std::move(request), {settled});
}

std::optional<std::string> Implementer::finish(const ModelOptions& options) const {
  ir::Diagnostics diagnostics;
  try {
    return Loaded(ir::makeSource("implementation.lus", file_.text()), options, diagnostics, {})
        .source->text;
  } catch (const Refusal&) {
    say_({ir::Severity::Error, {}, "the implementation is not written, since it would not parse"});
    for (const ir::Diagnostic& each : diagnostics.all())
      if (each.severity == ir::Severity::Error)
        say_(each);
    return std::nullopt;
  }
}

} // namespace lusv::detail
