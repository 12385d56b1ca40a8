// One whole check: reading within the limits, running the workers, and the report.
#include "backend/portfolio/process.h"
#include "backend/verdict/referee.h"
#include "ir/cone.h"
#include "ir/tuning.h"
#include "tools/liblusv/cache.h"
#include "tools/liblusv/defaults.h"
#include "tools/liblusv/explainer.h"
#include "tools/liblusv/plan.h"
#include "tools/liblusv/soundness.h"

#include <lusv/loaded_model.h>

#include <cmath>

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

/// Why the engines could do no more, if a theory that has no decision procedure is the cause.
std::optional<std::string> undecided(const ir::System& system, const ir::Target& target) {
  std::vector<ir::Value> roots = ir::assumptionConditions(system);
  llvm::append_range(roots, target.cases);
  const std::vector<ir::Value> cone = ir::fullCone(system, roots);
  if (llvm::any_of(cone, [&](ir::Value each) { return system.isRecursiveCall(each); }))
    return "the solver cannot decide it, since it depends on a recursive function";
  if (ir::hasBindersOrRecursion(system, cone))
    return "the solver cannot decide it, since it depends on a quantifier or on all of an array";
  return std::nullopt;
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
    explainer_.emplace(request, *scheduler_, warn, detail::cancelsAt(limits_));
    soundness_.emplace(request, *scheduler_, detail::cancelsAt(limits_),
                       [this](const ir::Diagnostic& diagnostic) { say(diagnostic); });
  }

  Report run(const detail::Model::Origin& origin) {
    if (!makePlan(origin))
      return std::move(report_);
    report_.nodes = plan_.model->nodes();
    if (scheduler_ && llvm::all_of(plan_.subjects, [](const backend::Subject& subject) {
          return subject.first.system.targets.empty();
        })) {
      say(request_.strict ? ir::Severity::Error : ir::Severity::Warning,
          std::string("there is nothing to check: declare a property, or give --prop or --reach") +
              (llvm::any_of(plan_.model->program().components,
                            std::mem_fn(&lustre::Program::Component::isAsked))
                   ? "; 'lusv realize' checks a contract that has no body"
                   : ""));
      if (request_.strict)
        return Report{Failure::Input};
    }
    for (backend::Subject& subject : plan_.subjects) {
      ir::System& system = subject.first.system;
      if (request_.wantsSources)
        detail::keepSources(system, report_);
      if (request_.selects)
        std::erase_if(system.targets, [&](const ir::Target& each) {
          return !request_.selects(describe(system, each));
        });
      for (const ir::Target& target : system.targets)
        entries_.push_back({&subject, &target, describe(system, target)});
    }
    for (size_t i = 0; request_.onNode && i < plan_.subjects.size(); ++i) {
      const backend::Subject& each = plan_.subjects[(plan_.usersNodes + i) % plan_.subjects.size()];
      request_.onNode(each.first.system.name,
                      detail::instancesOf(each.root, each.first.system, each.first.abstracted));
    }
    if (scheduler_ && !openCache())
      return Report{Failure::Other};
    if (scheduler_)
      verify();
    if (cache_)
      cache_->save();
    report_.isPastLimits =
        [limits = backend::Limits{1, detail::withGrace(limits_.deadline), limits_.memoryBytes}] {
          return backend::limitReached(limits) != Stop::None;
        };
    for (const Entry& entry : entries_)
      if (entry.subject->root.asCallee && isNews(entry) && request_.onResult)
        request_.onResult(entry.result);
    for (const Entry& entry : entries_)
      if (isNews(entry))
        report_.properties.push_back(entry.result);
    return std::move(report_);
  }

private:
  struct Entry {
    backend::Subject* subject;
    const ir::Target* target;
    PropertyResult result;
    bool isOpen = true;
  };

  static bool isGood(const PropertyResult& result) {
    return result.verdict == Verdict::Valid || result.verdict == Verdict::Reachable;
  }

  /// What only backs up other properties is reported if it turns out badly. For a callee's
  /// instance, that is unless the callee's own analysis has shown a fault already.
  bool isNews(const Entry& entry) const {
    const backend::Root& root = entry.subject->root;
    if (!entry.target->isAuxiliary && !root.asCallee)
      return true;
    if (!scheduler_ || isGood(entry.result))
      return false;
    return !root.asCallee || llvm::none_of(entries_, [&](const Entry& other) {
      return other.result.node == root.node().name &&
             other.target->location.line == entry.target->location.line &&
             other.target->location.column == entry.target->location.column &&
             other.result.verdict == entry.result.verdict;
    });
  }

  bool openCache() {
    if (request_.cache.empty())
      return true;
    llvm::Error error =
        detail::Cache::open(request_.cache, request_.path,
                            [this](const ir::Diagnostic& diagnostic) { say(diagnostic); })
            .moveInto(cache_);
    if (error)
      say(ir::Severity::Error, llvm::toString(std::move(error)));
    return cache_.has_value();
  }

  void verify() {
    const bool splits =
        plan_.engines.techniques.uses(backend::Technique::Cones) && limits_.jobs > 1;
    backend::Referee& referee = referee_.emplace(
        *scheduler_,
        backend::Referee::Options{
            [this](const ir::System& system, bool isUsers) {
              return plan_.verification(request_, system, isUsers);
            },
            splits ? 2 * limits_.jobs : 1, request_.modular && request_.compositional,
            detail::cancelsAt(limits_),
            [this](const std::string& text) { say(ir::Severity::Warning, text); },
            std::chrono::duration<double>(std::min(request_.timeoutSeconds.value_or(HUGE_VAL) / 3,
                                                   tuning::recursionMostSeconds)),
            [this](auto&... job) {
              if (cache_)
                cache_->attend(job...);
            }});
    Entry* first = entries_.data();
    for (backend::Subject& subject : plan_.subjects) {
      referee.submit(
          subject, {[=, this](uint32_t target, backend::Finding found) {
                      close(first[target], std::move(found));
                    },
                    [=](uint32_t target, uint32_t steps) { first[target].result.holdsFor = steps; },
                    [=, this](uint32_t target, backend::Finding found) {
                      shorten(first[target], std::move(found));
                    }});
      soundness_->watch(subject);
      first += subject.first.system.targets.size();
    }
    // What is unknown is explained last, so some of the time is kept for that.
    constexpr double mostSecondsKept = 3;
    const bool explainsUnknown = request_.explain || request_.explainsUnknown;
    if (explainsUnknown && limits_.deadline)
      scheduler_->setDeadline(*limits_.deadline -
                              std::chrono::milliseconds(static_cast<int>(
                                  1000 * std::min(*request_.timeoutSeconds / 5, mostSecondsKept))));
    const auto tick = [&] {
      showProgress();
      if (request_.onTick)
        request_.onTick();
      // One hard property must not hold back the warnings on the others.
      if (seconds() > 2 * lastReport_) {
        lastReport_ = seconds();
        soundness_->report();
      }
    };
    llvm::Error error = scheduler_->run(tick);
    scheduler_->setDeadline(limits_.deadline);
    if (!error) {
      soundness_->report();
      if (explainsUnknown && backend::limitReached(limits_) == Stop::None)
        explainUnknowns();
      error = scheduler_->run();
    }
    report_.objections = soundness_->conclude();
    if (error) {
      say(ir::Severity::Error, llvm::toString(std::move(error)));
      report_.failure = Failure::Other;
    }
  }

  void explainUnknowns() {
    std::map<const backend::Subject*, std::vector<ir::Target>> proved;
    for (const Entry& entry : entries_)
      if (entry.result.verdict == Verdict::Valid && entry.result.origin != Origin::Modal)
        proved[entry.subject].push_back(*entry.target);
    for (Entry& entry : entries_)
      if (entry.result.verdict == Verdict::Unknown)
        explainer_->unknown(entry.subject->first.system, *entry.target, proved[entry.subject],
                            entry.result);
  }

  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
  void say(const ir::Diagnostic& diagnostic) const {
    if (request_.onDiagnostic)
      request_.onDiagnostic(detail::publish(diagnostic));
  }
  void say(ir::Severity severity, const std::string& message) const {
    say({severity, {}, message});
  }

  bool makePlan(const detail::Model::Origin& origin) {
    try {
      plan_.make(origin, request_, detail::cancelsAt(limits_));
    } catch (const ir::Cancelled&) {
      const Stop stop = backend::limitReached(limits_);
      say(ir::Severity::Warning,
          "stopped while reading the model: " + toString(stop == Stop::None ? Stop::Memory : stop));
      report_.isIncomplete = true;
      return false;
    }
    for (ir::Diagnostic diagnostic : plan_.diagnostics.all()) {
      if (request_.strict && diagnostic.severity == ir::Severity::Warning && diagnostic.location) {
        diagnostic.severity = ir::Severity::Error;
        diagnostic.message += " [--strict]";
        plan_.failure = plan_.failure == Failure::None ? Failure::Input : plan_.failure;
      }
      say(diagnostic);
    }
    if (request_.onDebugText)
      request_.onDebugText(plan_.debugText);
    report_.failure = plan_.failure;
    return report_.failure == Failure::None;
  }

  void showProgress() const {
    uint32_t safeSteps = UINT32_MAX;
    size_t open = 0;
    for (const Entry& entry : entries_) {
      open += entry.isOpen ? 1 : 0;
      safeSteps = entry.isOpen ? std::min(safeSteps, entry.result.holdsFor) : safeSteps;
    }
    if (request_.onProgress && safeSteps != UINT32_MAX)
      request_.onProgress(open, safeSteps, seconds());
  }

  void shorten(Entry& entry, backend::Finding found) {
    PropertyResult& result = entry.result;
    result.isShortest = found.outcome.isShortest;
    if (result.trace && found.outcome.trace.length() == result.trace->length())
      return;
    result.engine = found.outcome.engine;
    result.reasons.clear();
    explainer_->reached(found.model->system, found.target, std::move(found.outcome), result);
    if (request_.onShorterTrace && !entry.subject->root.asCallee && isNews(entry))
      request_.onShorterTrace(result);
  }

  void close(Entry& entry, backend::Finding found) {
    PropertyResult& result = entry.result;
    ir::Inlined& model = *found.model;
    const bool isProperty = found.target.kind == ir::Target::Kind::Property;
    const bool isHidden = entry.subject->root.asCallee || entry.target->isAuxiliary;
    if (found.verdict == backend::Reachability::Reachable) {
      result.verdict = isProperty ? Verdict::Falsifiable : Verdict::Reachable;
      result.engine = found.outcome.engine;
      result.isShortest = found.outcome.isShortest;
      result.optimum = static_cast<Optimum>(found.outcome.optimum);
      explainer_->reached(model.system, found.target, std::move(found.outcome), result);
    } else if (found.verdict == backend::Reachability::Unreachable) {
      result.verdict = isProperty ? Verdict::Valid : Verdict::Unreachable;
      result.engine = found.outcome.engine;
      result.certificate = std::move(found.outcome.certificate);
      const auto names = llvm::make_second_range(model.abstracted);
      llvm::append_range(result.contracts, std::set<std::string>(names.begin(), names.end()));
      llvm::append_range(result.contracts, model.imported);
      llvm::append_range(result.unproved, found.unproved);
      if (!isHidden || !isProperty)
        explainer_->proved(model.system, found.target, found.outcome, result);
      if (request_.cutSets && !isHidden && isProperty)
        explainer_->cutSets(model, found.target, plan_.verification(request_, model.system, false),
                            result);
      if (request_.mostCuts != 0 && !isHidden && isProperty)
        explainer_->cuts(model.system, found.target,
                         plan_.verification(request_, model.system, false), result);
      for (const backend::DetachedClaim& claim : found.outcome.proof)
        result.k = std::max(result.k, claim.k);
    } else {
      result.reason = found.doubt != backend::Doubt::None
                          ? backend::describe(found.doubt, found.blamed)
                      : found.stop == Stop::Exhausted && request_.depth ? "depth"
                      : found.stop == Stop::Exhausted
                          ? undecided(model.system, found.target).value_or(toString(found.stop))
                          : toString(found.stop);
    }
    soundness_->note(*entry.subject, entry.target - entry.subject->first.system.targets.data(),
                     found, result);
    result.seconds = seconds();
    entry.isOpen = false;
    if (request_.onResult && !entry.subject->root.asCallee && isNews(entry))
      request_.onResult(result);
  }

  const CheckRequest& request_;
  Clock::time_point start_ = Clock::now();
  backend::Limits limits_;
  detail::Plan plan_;
  Report report_;
  std::vector<Entry> entries_;
  std::optional<backend::Scheduler> scheduler_;
  std::optional<detail::Explainer> explainer_;
  std::optional<detail::Cache> cache_;
  std::optional<backend::Referee> referee_;
  std::optional<detail::Soundness> soundness_;
  double lastReport_ = 0.5;
};

} // namespace

const char* toString(Verdict verdict) {
  return std::array{"valid",   "falsifiable", "reachable",   "unreachable",
                    "unknown", "realizable",  "unrealizable"}[static_cast<int>(verdict)];
}

void suspendWorkers(bool suspended) { backend::suspendWorkers(suspended); }

Report check(const CheckRequest& request) {
  return Checker(request).run({request.path, request.text});
}

Report LoadedModel::check(const CheckRequest& request) const {
  return loaded_ ? Checker(request).run({.loaded = loaded_}) : Report{failure_};
}

} // namespace lusv
