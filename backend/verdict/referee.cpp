#include "backend/verdict/referee.h"

#include "backend/portfolio/cones.h"

namespace lusv::backend {

struct Referee::Case : Finding {
  Subject* subject = nullptr;
  uint32_t position = 0;
  Callbacks callbacks;
  bool isHypothesis = false;
  Precision precision;
  uint32_t safeSteps = 0;

  const ir::Module& module() const { return *subject->root.module; }
  void noteSafeSteps(uint64_t steps) {
    if (steps > safeSteps)
      setSafeSteps(std::min<uint64_t>(steps, UINT32_MAX));
  }
  void setSafeSteps(uint32_t steps) {
    safeSteps = steps;
    if (callbacks.progress)
      callbacks.progress(position, steps);
  }
};

/// A modal property is lowered in its workers, which may take long, so it is a job of its own.
void Referee::submit(Subject& subject, const Callbacks& callbacks) {
  std::set<ir::Id> guarantees;
  if (subject.root.isAsCalled())
    for (const ir::Item* guarantee : Hypotheses::of(subject.root.node()))
      guarantees.insert(guarantee->id);
  std::vector<CaseRef> plain, modal;
  std::vector<ir::Target> targets;
  for (const auto [position, target] : llvm::enumerate(subject.first.system.targets)) {
    const bool isModal = target.origin == ir::Target::Origin::Modal;
    const bool isHypothesis =
        !target.call && guarantees.contains(target.id) && hypotheses_.expect(target.id);
    (isModal ? modal : plain)
        .push_back(std::make_shared<Case>(Finding{.model = &subject.first, .target = target},
                                          &subject, position, callbacks, isHypothesis,
                                          subject.precision));
    if (!isModal)
      targets.push_back(target);
  }
  for (const std::vector<uint32_t>& group :
       separateCones(subject.first.system, targets, options_.mostGroups)) {
    std::vector<CaseRef> cases;
    cases.reserve(group.size());
    for (const uint32_t target : group)
      cases.push_back(plain[target]);
    start(std::move(cases));
  }
  for (const CaseRef& each : modal)
    submit({each});
}

/// The cases are of one subject, and wait for what can be assumed of its recursive functions.
void Referee::start(std::vector<CaseRef> cases) {
  if (cases[0]->model->definitions.empty())
    return submit(cases);
  const ir::Module& module = cases[0]->module();
  const Recursion::Options options{
      [this](const ir::System& system) { return options_.request(system, false); },
      options_.recursionPatience, options_.cancellation, options_.warning};
  recursions_.try_emplace(&module, module, scheduler_, options)
      .first->second.await([this, cases = std::move(cases)](const Recursion::Trusted& trusted) {
        std::vector<CaseRef> moved, others;
        for (const CaseRef& each : cases) {
          Precision next = each->precision;
          next.trusted = trusted;
          (move(*each, next) ? moved : others).push_back(each);
        }
        for (const std::vector<CaseRef>& some : {moved, others})
          if (!some.empty())
            submit(some);
      });
}

/// The cases are about one system.
void Referee::submit(const std::vector<CaseRef>& cases) {
  VerifyRequest request =
      options_.request(cases[0]->model->system, bool(cases[0]->callbacks.settled));
  request.system.targets.clear();
  for (const CaseRef& each : cases)
    request.system.targets.push_back(each->target);
  const auto settled = [this, cases](uint32_t target, Outcome outcome, Stop stop) {
    Case& each = *cases[target];
    if (outcome.isShortest)
      each.noteSafeSteps(outcome.trace.length() - 1);
    each.outcome = std::move(outcome);
    each.stop = stop;
    hear(cases[target]);
  };
  const auto progress = [cases](uint32_t target, uint32_t steps) {
    cases[target]->noteSafeSteps(steps);
  };
  // A case may have moved on to another system by then.
  const auto shorter = [cases, model = cases[0]->model](uint32_t target, Outcome outcome) {
    Case& each = *cases[target];
    if (each.model != model || each.verdict != Reachability::Reachable || !each.callbacks.shorter)
      return;
    each.outcome = std::move(outcome);
    each.callbacks.shorter(each.position, each);
  };
  VerifyCallbacks callbacks{settled, progress, options_.warning, shorter};
  if (options_.attend)
    options_.attend(*cases[0]->model, request, callbacks);
  scheduler_.submit(std::move(request), std::move(callbacks));
}

void Referee::hear(const CaseRef& heard) {
  const ir::Inlined& model = *heard->model;
  const auto [verdict, doubt] = judge(model, heard->outcome);
  heard->verdict = verdict;
  if (verdict == Reachability::Unreachable && options_.dischargesContracts)
    return discharge(heard);
  heard->doubt = doubt;
  Precision next = heard->precision;
  bool canRetry = false;
  if (doubt == Doubt::Abstraction) {
    heard->blamed.clear();
    for (const auto& [id, name] : model.abstracted) {
      heard->blamed.insert(name);
      canRetry |= !heard->module().nodes[heard->module().find(id)].isOpaque;
    }
    next.abstracts = Precision::Opaque;
  }
  if (!canRetry || !retry(heard, next))
    close(*heard);
}

void Referee::discharge(const CaseRef& proved) {
  std::vector<const ir::ModuleNode*> nodes;
  for (const ir::Id id : llvm::make_first_range(proved->model->abstracted)) {
    const ir::NodeIndex index = proved->module().find(id);
    require(proved->module(), index);
    nodes.push_back(&proved->module().nodes[index]);
  }
  hypotheses_.await(nodes, [this, proved](const Standing& standing) {
    const Judgement judged =
        judge(*proved->model, proved->outcome, {.isHypothesisRefuted = !standing.refuted.empty()});
    proved->verdict = judged.verdict;
    if (judged.doubt == Doubt::None) {
      proved->unproved = standing.unproved;
      return close(*proved);
    }
    proved->doubt = judged.doubt;
    proved->setSafeSteps(0);
    proved->blamed.clear();
    Precision next = proved->precision;
    for (const ir::Id id : standing.refuted) {
      next.concrete.insert(id);
      proved->blamed.insert(proved->model->abstracted.at(id));
    }
    if (!retry(proved, next))
      close(*proved);
  });
}

/// Sees to it that each guarantee of the node gets a verdict, whether or not the user asked.
void Referee::require(const ir::Module& module, ir::NodeIndex index) {
  const Root root{&module, index, true};
  std::set<ir::Id> open;
  for (const ir::Item* guarantee : Hypotheses::of(root.node()))
    if (!hypotheses_.isExpected(guarantee->id))
      open.insert(guarantee->id);
  if (open.empty())
    return;
  Subject& subject = hidden_.emplace_back(root, Precision{Precision::All}, ir::Inlined());
  if (const ir::Inlined* made = subject.at(subject.precision, options_.cancellation))
    subject.first = *made;
  std::erase_if(subject.first.system.targets,
                [&](const ir::Target& each) { return each.call || !open.contains(each.id); });
  submit(subject, {});
  for (const ir::Id id : open)
    if (hypotheses_.expect(id))
      hypotheses_.settle(id, Reachability::Unknown, {});
}

bool Referee::move(Case& moved, const Precision& precision) const {
  if (precision == moved.precision)
    return false;
  ir::Inlined* model = moved.subject->at(precision, options_.cancellation);
  std::optional<ir::Target> target =
      model ? counterpart(moved.target, model->system) : std::nullopt;
  if (!target)
    return false;
  moved.precision = precision;
  moved.model = model;
  moved.target = std::move(*target);
  return true;
}

bool Referee::retry(const CaseRef& doubted, const Precision& precision) {
  if (!move(*doubted, precision))
    return false;
  start({doubted});
  return true;
}

void Referee::close(Case& closed) {
  if (closed.callbacks.settled)
    closed.callbacks.settled(closed.position, closed);
  if (closed.isHypothesis)
    hypotheses_.settle(closed.target.id, closed.verdict, closed.unproved);
}

} // namespace lusv::backend
