// Makes a suite of tests, or measures one.
#include "backend/analysis/test_suite.h"
#include "backend/portfolio/decider.h"
#include "backend/portfolio/scheduler.h"
#include "backend/verdict/verdict.h"
#include "ir/replay.h"
#include "tools/liblusv/defaults.h"
#include "tools/liblusv/model.h"
#include "tools/liblusv/obligations.h"
#include "tools/liblusv/runner.h"

#include <llvm/ADT/Sequence.h>

namespace lusv {
namespace {

using Clock = std::chrono::steady_clock;

backend::Limits limitsOf(const CoverageRequest& request) {
  return {detail::jobsOrCores(request.jobs), detail::deadlineIn(request.timeoutSeconds),
          detail::bytesIn(request.memoryMegabytes), request.interrupt};
}

void say(const CoverageRequest& request, ir::Severity severity, const std::string& message) {
  if (request.onDiagnostic)
    request.onDiagnostic(detail::publish({severity, {}, message}));
}

void cover(Obligation& obligation, size_t test, uint64_t step) {
  if (std::exchange(obligation.status, Obligation::Status::Covered) != Obligation::Status::Covered)
    std::tie(obligation.test, obligation.step) = std::pair(test, step);
}

class Generator {
public:
  Generator(const CoverageRequest& request, backend::Scheduler& scheduler,
            detail::Obligations& obligations, Coverage& coverage)
      : request_(request), scheduler_(scheduler), obligations_(obligations), coverage_(coverage),
        suite(obligations.model.system, obligations.goals, backend::decideInWorker) {}

  /// Asks the engines for all that the suite has not got.
  void solve(Clock::time_point start) {
    for (uint32_t goal = 0; goal < obligations_.goals.size(); ++goal)
      if (!suite.isCovered(goal))
        asked_.push_back(goal);
    open_ = asked_.size();
    if (asked_.empty())
      return;
    withdraw_ = scheduler_.submit(
        {obligations_.asking(asked_), backend::defaultPassNames(), {}, {.wantsShortTraces = false}},
        {[this](uint32_t target, backend::Outcome outcome, backend::Stop) {
           settle(asked_[target], std::move(outcome));
         },
         {},
         [this](const std::string& text) { say(request_, ir::Severity::Warning, text); }});
    const auto tick = [&] {
      if (request_.onProgress)
        request_.onProgress(open_, std::chrono::duration<double>(Clock::now() - start).count());
    };
    if (llvm::Error error = scheduler_.run(tick)) {
      say(request_, ir::Severity::Error, llvm::toString(std::move(error)));
      coverage_.failure = Failure::Other;
    }
  }

  /// A test has a column for each property that it violates, since that too is expected.
  void keepFewest() {
    ir::System& system = obligations_.model.system;
    std::vector<detail::Shown> properties;
    std::vector<ir::Value> values;
    for (const ir::Target& target : system.targets)
      if (target.kind == ir::Target::Kind::Property)
        values.push_back(properties.emplace_back(detail::shownTarget(system, target)).value);
    const auto shared = std::make_shared<const ir::System>(system);
    for (backend::TestSuite::Test& test : suite.fewest()) {
      for (const auto [goal, step] : test.steps)
        cover(coverage_.obligations[goal], coverage_.tests.size(), step);
      std::vector<bool> isViolated(values.size());
      ir::replay(
          system, values, test.trace, test.trace.functions,
          [&](size_t, uint64_t, const ir::Evaluator& evaluator) {
            for (const auto [i, value] : llvm::enumerate(values))
              isViolated[i] = isViolated[i] || evaluator.fails(value);
          },
          nullptr, backend::decideInWorker);
      std::vector<detail::Shown> columns;
      for (const auto [property, isShown] : llvm::zip(properties, isViolated))
        if (isShown)
          columns.push_back(property);
      coverage_.tests.push_back(
          detail::Access::trace({shared, nullptr, std::move(test.trace)}, columns));
    }
  }

private:
  void settle(uint32_t goal, backend::Outcome outcome) {
    --open_;
    const backend::Reachability verdict = backend::judge(obligations_.model, outcome).verdict;
    if (verdict == backend::Reachability::Unreachable)
      coverage_.obligations[goal].status = Obligation::Status::Infeasible;
    if (verdict != backend::Reachability::Reachable || suite.isCovered(goal))
      return;
    scheduler_.defer([this, news = suite.add(std::move(outcome.trace))] {
      for (const uint32_t each : news)
        withdraw_(llvm::lower_bound(asked_, each) - asked_.begin());
    });
  }

  const CoverageRequest& request_;
  backend::Scheduler& scheduler_;
  detail::Obligations& obligations_;
  Coverage& coverage_;
  std::vector<uint32_t> asked_;
  size_t open_ = 0;
  backend::Scheduler::Withdraw withdraw_;

public:
  backend::TestSuite suite;
};

} // namespace

const char* toString(Obligation::Status status) {
  return std::array{"covered", "infeasible", "unknown", "missed"}[static_cast<int>(status)];
}

Coverage generateTests(const CoverageRequest& request) {
  const Clock::time_point start = Clock::now();
  const backend::Limits limits = limitsOf(request);
  backend::Scheduler scheduler(limits);
  Coverage coverage;
  std::optional<detail::Obligations> obligations =
      detail::readObligations(request, limits, coverage);
  if (!obligations)
    return coverage;
  Generator generator(request, scheduler, *obligations, coverage);
  generator.suite.simulate(request.seed,
                           [&] { return backend::limitReached(limits) != backend::Stop::None; });
  generator.solve(start);
  generator.keepFewest();
  return coverage;
}

Coverage measureCoverage(const CoverageRequest& request) {
  const backend::Limits limits = limitsOf(request);
  Coverage coverage;
  const std::optional<detail::Obligations> obligations =
      detail::readObligations(request, limits, coverage);
  if (!obligations)
    return coverage;
  for (Obligation& each : coverage.obligations)
    each.status = Obligation::Status::Missed;
  const ir::System system =
      obligations->asking(llvm::to_vector(llvm::seq<uint32_t>(obligations->goals.size())));
  for (const auto [number, path] : llvm::enumerate(request.tests)) {
    const auto goesOn = [&] { return backend::limitReached(limits) == backend::Stop::None; };
    ir::Diagnostics diagnostics;
    const Simulation run = detail::runSystem(
        system, {.inputs = path, .onDiagnostic = request.onDiagnostic}, diagnostics, goesOn);
    coverage.failure = std::max(coverage.failure, run.failure);
    coverage.isIncomplete |= !goesOn();
    for (const auto [obligation, property] : llvm::zip(coverage.obligations, run.properties))
      if (property.firstAt)
        cover(obligation, number, *property.firstAt);
    if (const auto& broken = run.brokenAssumption)
      say(request, ir::Severity::Warning,
          "'" + path + "' breaks an assumption (" + broken->place + ") at step " +
              std::to_string(broken->step) + ", so it covers nothing from there on");
  }
  return coverage;
}

} // namespace lusv
