#include "tools/liblusv/implementer.h"

namespace lusv::detail {

using Component = lustre::Program::Component;

Implementer::Implementer(const Loaded& loaded, const RealizeRequest& request,
                         backend::Limits limits)
    : loaded_(loaded), request_(request), limits_(limits),
      file_(loaded.program,
            request.model.dialect == "jkind" ? lustre::Dialect::JKind : lustre::Dialect::Kind2) {}

void Implementer::warn(const Component& node, const std::string& text) const {
  if (request_.onDiagnostic)
    request_.onDiagnostic(
        publish({ir::Severity::Warning, loaded_.program.module.nodes[node.index].location, text}));
}

Report Implementer::check(const std::string& node, const Edits& edits, std::string& error) const {
  constexpr double patienceSeconds = 3;
  CheckRequest request{"implementation.lus", request_.model};
  request.model.node = node;
  request.text = file_.text(edits);
  request.jobs = limits_.jobs;
  request.staticOnly = backend::limitReached(limits_) != backend::Stop::None;
  if (!request.staticOnly) {
    const backend::Deadline own = backend::deadlineIn(patienceSeconds);
    const auto end = std::min(own, limits_.deadline ? limits_.deadline : own);
    request.timeoutSeconds =
        std::chrono::duration<double>(end.value_or(std::chrono::steady_clock::now()) -
                                      std::chrono::steady_clock::now())
            .count();
    request.memoryMegabytes = request_.memoryMegabytes;
    request.interrupt = request_.interrupt;
  }
  request.onDiagnostic = [&](const Diagnostic& said) {
    if (said.severity == "error" && error.empty())
      error = said.message;
  };
  return lusv::check(request);
}

void Implementer::add(const Component& node, ir::Game& game,
                      const backend::DetachedTerms& strategy) {
  const auto leave = [&](const std::string& why) {
    warn(node, "'" + node.name + "' is written as it was, since " + why);
  };
  auto body = file_.bodyFor(node, game, backend::attach(game.system, strategy));
  if (!body)
    return leave(llvm::toString(body.takeError()));
  std::string error;
  const Report report = check(node.name, body->edits, error);
  if (report.failure != Failure::None || report.isIncomplete)
    return leave(report.isIncomplete ? "a limit was reached"
                                     : "lusv cannot write its strategy in Lustre: " + error);
  for (const PropertyResult& result : report.properties) {
    if (result.isInCallee || result.isToBeReached || result.origin == Origin::SomeMode ||
        result.origin == Origin::Modal || result.verdict == Verdict::Valid)
      continue;
    if (!body->unseen.empty())
      return leave("it reads " + body->unseen + ", which a body cannot see");
    if (result.verdict == Verdict::Falsifiable)
      return leave("its body would break '" + result.name +
                   "'; is a name in it hidden by another?");
  }
  for (const PropertyResult& result : report.properties) {
    if (result.isInCallee && result.verdict == Verdict::Falsifiable)
      warn(node, "the body of '" + node.name + "' meets its contract, but '" + result.name +
                     "' fails in a call, which is no guarantee");
    if (result.origin != Origin::SomeMode || result.verdict == Verdict::Valid)
      continue;
    warn(node, "there may be steps with no active mode, so the contract that is written has one "
               "more, which ensures nothing");
    edits_.push_back(file_.lastMode(node, game));
  }
  llvm::append_range(edits_, body->edits);
}

} // namespace lusv::detail
