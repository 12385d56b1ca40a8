#include "backend/portfolio/cones.h"
#include "tools/liblusv/defaults.h"
#include "tools/liblusv/explain/explainer.h"
#include "tools/liblusv/explain/vacuity.h"
#include "tools/liblusv/plan.h"

#include <llvm/ADT/StringExtras.h>

#include <future>

namespace lusv {
namespace {

using backend::Outcome;
using backend::Stop;
using Clock = std::chrono::steady_clock;

PropertyResult describe(const ir::System& system, const ir::Target& target) {
  PropertyResult result{system.name, target.name};
  result.place = detail::publish(target.location);
  result.origin = static_cast<Origin>(target.origin);
  result.isInCallee = target.isInCallee;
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
    coordinator_.emplace(limits_);
    explainer_.emplace(request, *coordinator_,
                       [this](const std::string& text) { say(ir::Severity::Warning, text); });
    vacuity_.emplace(request.vacuity, *coordinator_,
                     [this](const ir::Diagnostic& diagnostic) { say(diagnostic); });
  }

  Report run() {
    if (!makePlan())
      return std::move(report_);
    report_.nodes = plan_->model->nodes();
    if (coordinator_ && llvm::all_of(plan_->nodes, [](const lustre::Lowered& node) {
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
      const size_t first = report_.properties.size();
      for (const ir::Target& target : node.system.targets)
        report_.properties.push_back(describe(node.system, target));

      if (coordinator_)
        submitAll(node, first);
    }
    open_.assign(report_.properties.size(), true);
    if (coordinator_)
      verify();
    std::erase_if(report_.properties,
                  [&](const PropertyResult& result) { return !isNews(result); });
    return std::move(report_);
  }

private:
  bool isNews(const PropertyResult& result) const {
    return result.origin != Origin::NonVacuity ||
           (coordinator_ && result.verdict != Verdict::Reachable);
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
    // What is unknown is explained last, so some of the time is kept for that.
    constexpr double mostSecondsKept = 3;
    if (request_.explain && limits_.deadline)
      coordinator_->setDeadline(
          *limits_.deadline - std::chrono::milliseconds(static_cast<int>(
                                  1000 * std::min(*request_.timeoutSeconds / 5, mostSecondsKept))));
    const auto tick = [&] {
      showProgress();
      // One hard property must not hold back the warnings on the others.
      if (seconds() > 2 * lastSearch_) {
        lastSearch_ = seconds();
        vacuity_->search();
      }
    };
    llvm::Error error = coordinator_->run(tick);
    coordinator_->setDeadline(limits_.deadline);
    if (!error && backend::limitReached(limits_) == Stop::None) {
      vacuity_->search();
      if (request_.explain)
        explainUnknowns();
      error = coordinator_->run();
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

  /// The node's properties are in the report from `first` on. A modal one is lowered in its
  /// workers, which may take long, so it is a job of its own.
  void submitAll(lustre::Lowered& node, size_t first) {
    std::vector<ir::Target> plain;
    std::vector<size_t> plainPlaces;
    for (const auto [i, target] : llvm::enumerate(node.system.targets)) {
      if (target.origin == ir::Target::Origin::Modal)
        continue;
      plain.push_back(target);
      plainPlaces.push_back(first + i);
    }
    const bool splits =
        plan_->engines.techniques.uses(backend::Technique::Cones) && limits_.jobs > 1;
    for (const std::vector<uint32_t>& group :
         backend::separateCones(node.system, plain, splits ? 2 * limits_.jobs : 1)) {
      std::vector<ir::Target> targets;
      std::vector<size_t> places;
      for (const uint32_t target : group) {
        targets.push_back(plain[target]);
        places.push_back(plainPlaces[target]);
      }
      submit(node, targets, places, 0);
    }
    for (const auto [i, target] : llvm::enumerate(node.system.targets))
      if (target.origin == ir::Target::Origin::Modal)
        submit(node, {target}, {first + i}, 0);
  }

  /// Verifies the targets, which are the properties at these places. `suspect` is the length of the
  /// abstraction's counterexample on a second try, and 0 on the first.
  void submit(lustre::Lowered& node, const std::vector<ir::Target>& targets,
              const std::vector<size_t>& places, size_t suspect) {
    backend::Job job{node.system,
                     {},
                     plan_->engines.engines,
                     {request_.depth,
                      request_.wantsCertificates,
                      {},
                      plan_->engines.techniques,
                      request_.explain || request_.core}};
    job.system.targets = targets;
    if (request_.runsPasses)
      job.passes = detail::defaultPassNames();
    if (!job.settings.techniques.uses(backend::Technique::Enumerate))
      std::erase(job.passes, "enumerate");

    backend::Objective& objective = job.settings.objective;
    const std::vector<ir::Value> streams =
        detail::streamsNamed(node.system, request_.minimize + request_.maximize);
    if (request_.smooth) {
      objective.kind = backend::Objective::Smooth;
    } else if (!(request_.minimize + request_.maximize).empty() && !streams.empty()) {
      const auto& type = node.system.stream(streams[0]).type;
      objective = {request_.minimize.empty() ? backend::Objective::Maximize
                                             : backend::Objective::Minimize,
                   streams[0], type && type->isUnsigned};
    }

    coordinator_->add(std::move(job),
                      {[=, this, &node](uint32_t target, Outcome outcome, Stop stop) {
                         settle(node, targets[target], places[target], std::move(outcome), stop,
                                suspect);
                       },
                       [=, this, &node](uint32_t target, uint32_t steps) {
                         uint32_t& known = report_.properties[places[target]].holdsFor;
                         if (suspect == 0 || !node.hasUnknownSizes)
                           known = std::max(known, steps);
                       },
                       [this](const std::string& text) { say(ir::Severity::Warning, text); }});
  }

  /// Tries the property again on the refined node. Returns false if it has no counterpart there.
  bool refine(size_t index, size_t length) {
    const PropertyResult& result = report_.properties[index];
    try {
      if (!refined_.contains(result.node))
        refined_[result.node] = plan_->refine(request_, result.node);
    } catch (const detail::Refusal&) {
      return false;
    }
    lustre::Lowered& node = refined_[result.node];
    for (const ir::Target& target : node.system.targets) {
      if (target.name == result.name) {
        submit(node, {target}, {index}, length);
        return true;
      }
    }
    return false;
  }

  void settle(lustre::Lowered& node, const ir::Target& target, size_t index, Outcome outcome,
              Stop stop, size_t suspect) {
    PropertyResult& result = report_.properties[index];
    const bool isProperty = target.kind == ir::Target::Kind::Property;
    const bool mayBeSpurious = !node.abstracted.empty() || (node.hasUnknownSizes && suspect == 0);
    if (outcome.verdict == backend::Verdict::Reachable && mayBeSpurious) {
      if (!node.abstracted.empty())
        result.reason =
            "the contract of '" + llvm::join(node.abstracted, "' or '") + "' is too weak";
      else
        result.reason = "an array's size is unknown, and no small size gives a counterexample";
      if (suspect == 0 && refine(index, outcome.trace.length()))
        return;
    } else if (outcome.verdict == backend::Verdict::Reachable) {
      result.verdict = isProperty ? Verdict::Falsifiable : Verdict::Reachable;
      result.isShortest =
          outcome.isShortest && (!node.hasUnknownSizes || outcome.trace.length() == suspect);
      result.optimum = static_cast<Optimum>(outcome.optimum);
      explainer_->reached(node.system, target, outcome, result);
    } else if (outcome.verdict == backend::Verdict::Unreachable &&
               !(node.hasUnknownSizes && suspect != 0)) {
      result.verdict = isProperty ? Verdict::Valid : Verdict::Unreachable;
      result.certificate = std::move(outcome.certificate);
      llvm::append_range(result.contracts,
                         llvm::concat<const std::string>(node.abstracted, node.imported));
      explainer_->proved(node.system, target, outcome, result);
    } else if (suspect == 0) {
      result.reason = stop == Stop::Exhausted && request_.depth ? "depth" : toString(stop);
    }
    if (result.verdict != Verdict::Unknown) {
      result.engine = outcome.engine;
      result.reason.clear();
    }
    if (suspect == 0)
      vacuity_->note(node.system, target, result.verdict == Verdict::Valid);
    result.seconds = seconds();
    open_[index] = false;
    if (request_.onResult && isNews(result))
      request_.onResult(result);
  }

  const CheckRequest& request_;
  Clock::time_point start_ = Clock::now();
  backend::Limits limits_;
  std::shared_ptr<detail::Plan> plan_ = std::make_shared<detail::Plan>();
  std::map<std::string, lustre::Lowered> refined_;
  Report report_;
  std::vector<bool> open_;
  std::optional<backend::Coordinator> coordinator_;
  std::optional<detail::Explainer> explainer_;
  std::optional<detail::Vacuity> vacuity_;
  double lastSearch_ = 0.5;
};

} // namespace

const char* toString(Verdict verdict) {
  return std::array{"valid", "falsifiable", "reachable", "unreachable",
                    "unknown"}[static_cast<int>(verdict)];
}

Report check(const CheckRequest& request) { return Checker(request).run(); }

} // namespace lusv
