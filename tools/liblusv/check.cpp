// One whole check: reading within the limits, running the workers, and the report.
#include "backend/analysis/vacuity.h"
#include "tools/liblusv/defaults.h"
#include "tools/liblusv/referee.h"

#include <future>

namespace lusv {
namespace {

using backend::Stop;
using Clock = std::chrono::steady_clock;

PropertyResult describe(const ir::System& system, const ir::Target& target) {
  PropertyResult result{system.name, target.name};
  result.place = detail::publish(target.location);
  result.origin = static_cast<Origin>(target.origin);
  result.isInCallee = target.call != nullptr;
  result.isToBeReached = target.kind == ir::Target::Kind::Reach;
  return result;
}

class Checker {
public:
  explicit Checker(const CheckRequest& request)
      : request_(request),
        limits_{detail::jobsOrCores(request.jobs), detail::deadlineIn(request.timeoutSeconds),
                detail::bytesIn(request.memoryMegabytes), request.interrupt} {
    if (request.staticOnly)
      return;
    scheduler_.emplace(limits_);
    const auto warn = [this](const std::string& text) { say(ir::Severity::Warning, text); };
    explainer_.emplace(request, *scheduler_, warn);
    referee_.emplace(request, *plan_, *scheduler_, *explainer_,
                     detail::Referee::Listeners{[this](const auto& each) { close(each); }, warn});
    vacuity_.emplace(request.vacuity, *scheduler_,
                     [this](const ir::Diagnostic& diagnostic) { say(diagnostic); });
  }

  Report run() {
    if (!makePlan())
      return std::move(report_);
    report_.nodes = plan_->model->nodes();
    if (scheduler_ && llvm::all_of(plan_->nodes, [](const lustre::Lowered& node) {
          return node.system.targets.empty();
        }))
      say(ir::Severity::Warning,
          "there is nothing to check: declare a property, or give --prop or --reach");
    for (lustre::Lowered& node : plan_->nodes) {
      if (request_.wantsSources)
        keepSources(node.system);
      if (request_.selects)
        std::erase_if(node.system.targets, [&](const ir::Target& each) {
          return !request_.selects(describe(node.system, each));
        });
      for (const ir::Target& target : node.system.targets)
        report_.properties.push_back(describe(node.system, target));
    }
    open_.assign(report_.properties.size(), true);
    if (scheduler_)
      verify();
    std::erase_if(report_.properties,
                  [&](const PropertyResult& result) { return !isNews(result); });
    return std::move(report_);
  }

private:
  bool isNews(const PropertyResult& result) const {
    return result.origin != Origin::NonVacuity ||
           (scheduler_ && result.verdict != Verdict::Reachable);
  }

  void keepSources(const ir::System& system) {
    const auto keep = [&](const ir::Location& at) {
      if (at)
        report_.sources.try_emplace(at.file->name, at.file->text);
    };
    for (const ir::Value stream : detail::visibleStreams(system)) {
      report_.streams[system.name].push_back(detail::publish(system, stream));
      keep(system.stream(stream).location);
    }
    for (const ir::Target& target : system.targets)
      keep(target.location);
    for (const ir::Assumption& assumption : system.assumptions)
      keep(assumption.location);
  }

  void verify() {
    llvm::MutableArrayRef<PropertyResult> results = report_.properties;
    for (lustre::Lowered& node : plan_->nodes) {
      referee_->submit(node, results.take_front(node.system.targets.size()));
      results = results.drop_front(node.system.targets.size());
    }
    // What is unknown is explained last, so some of the time is kept for that.
    constexpr double mostSecondsKept = 3;
    if (request_.explain && limits_.deadline)
      scheduler_->setDeadline(*limits_.deadline -
                              std::chrono::milliseconds(static_cast<int>(
                                  1000 * std::min(*request_.timeoutSeconds / 5, mostSecondsKept))));
    const auto tick = [&] {
      showProgress();
      // One hard property must not hold back the warnings on the others.
      if (seconds() > 2 * lastSearch_) {
        lastSearch_ = seconds();
        vacuity_->search();
      }
    };
    llvm::Error error = scheduler_->run(tick);
    scheduler_->setDeadline(limits_.deadline);
    if (!error && backend::limitReached(limits_) == Stop::None) {
      vacuity_->search();
      if (request_.explain)
        explainUnknowns();
      error = scheduler_->run();
    }
    if (error) {
      say(ir::Severity::Error, llvm::toString(std::move(error)));
      report_.failure = Failure::Other;
    }
  }

  void explainUnknowns() {
    llvm::MutableArrayRef<PropertyResult> results = report_.properties;
    for (const lustre::Lowered& node : plan_->nodes) {
      std::vector<ir::Target> proved;
      for (const auto [target, result] : llvm::zip(node.system.targets, results))
        if (result.verdict == Verdict::Valid && result.origin != Origin::Modal)
          proved.push_back(target);
      for (const auto [target, result] : llvm::zip(node.system.targets, results))
        if (result.verdict == Verdict::Unknown)
          explainer_->unknown(node.system, target, proved, result);
      results = results.drop_front(node.system.targets.size());
    }
  }

  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
  void say(const ir::Diagnostic& diagnostic) const {
    if (request_.onDiagnostic)
      request_.onDiagnostic(detail::publish(diagnostic));
  }
  void say(ir::Severity severity, const std::string& message) const {
    say({severity, {}, message});
  }

  /// The limits cover reading too, so it runs on a thread that can be left behind.
  bool makePlan() {
    std::packaged_task<void()> task([plan = plan_, request = request_] { plan->make(request); });
    const std::future<void> done = task.get_future();
    std::thread(std::move(task)).detach();
    while (done.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
      if (const Stop stop = backend::limitReached(limits_); stop != Stop::None) {
        say(ir::Severity::Warning, "stopped while reading the model: " + toString(stop));
        report_.isIncomplete = true;
        return false;
      }
    }
    for (const ir::Diagnostic& diagnostic : plan_->diagnostics.all())
      say(diagnostic);
    if (request_.onDebugText)
      request_.onDebugText(plan_->debugText);
    report_.failure = plan_->failure;
    return report_.failure == Failure::None;
  }

  void showProgress() const {
    uint32_t safeSteps = UINT32_MAX;
    for (const auto [property, isOpen] : llvm::zip(report_.properties, open_))
      if (isOpen)
        safeSteps = std::min(safeSteps, property.holdsFor);
    if (request_.onProgress && safeSteps != UINT32_MAX)
      request_.onProgress(llvm::count(open_, true), safeSteps, seconds());
  }

  void close(const detail::Referee::Case& settled) {
    PropertyResult& result = *settled.result;
    if (settled.suspect == 0)
      vacuity_->note(settled.node->system, settled.target, result.verdict == Verdict::Valid);
    result.seconds = seconds();
    open_[&result - report_.properties.data()] = false;
    if (request_.onResult && isNews(result))
      request_.onResult(result);
  }

  const CheckRequest& request_;
  Clock::time_point start_ = Clock::now();
  backend::Limits limits_;
  std::shared_ptr<detail::Plan> plan_ = std::make_shared<detail::Plan>();
  Report report_;
  std::vector<bool> open_;
  std::optional<backend::Scheduler> scheduler_;
  std::optional<detail::Explainer> explainer_;
  std::optional<detail::Referee> referee_;
  std::optional<backend::Vacuity> vacuity_;
  double lastSearch_ = 0.5;
};

} // namespace

const char* toString(Verdict verdict) {
  return std::array{"valid", "falsifiable", "reachable", "unreachable",
                    "unknown"}[static_cast<int>(verdict)];
}

Report check(const CheckRequest& request) { return Checker(request).run(); }

} // namespace lusv
