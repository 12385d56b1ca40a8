// One whole run of `realize`: reading, a game for each contract, and the report.
#include "backend/portfolio/scheduler.h"
#include "passes/module/game.h"
#include "tools/liblusv/defaults.h"
#include "tools/liblusv/implementer.h"
#include "tools/liblusv/model.h"

#include <lusv/realize.h>

namespace lusv {
namespace {

using backend::GameReply;
using backend::Realizability;
using backend::Stop;
using Clock = std::chrono::steady_clock;
using Component = lustre::Program::Component;

class Realizer {
public:
  explicit Realizer(const RealizeRequest& request)
      : request_(request),
        limits_{detail::jobsOrCores(request.jobs), detail::deadlineIn(request.timeoutSeconds),
                detail::bytesIn(request.memoryMegabytes), request.interrupt},
        scheduler_(limits_) {}

  Report run() {
    if (!read())
      return std::move(report_);
    if (entries_.empty())
      say({ir::Severity::Warning,
           {},
           "there is nothing to check: no node has a contract, and the "
           "main node has no --%REALIZABLE"});
    for (const Entry& entry : entries_) {
      if (request_.onContract)
        request_.onContract(entry.result);
      if (request_.wantsSources)
        detail::keepSources(entry.made.game.system, report_);
    }
    for (Entry& entry : entries_)
      submit(entry);
    solve();
    if (request_.wantsImplementation)
      implement();
    for (Entry& entry : entries_)
      report_.properties.push_back(std::move(entry.result));
    return std::move(report_);
  }

private:
  struct Entry {
    const Component* component;
    passes::ContractGame made;
    PropertyResult result;
    backend::DetachedTerms strategy{};
  };

  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
  void say(const ir::Diagnostic& diagnostic) const {
    if (request_.onDiagnostic)
      request_.onDiagnostic(detail::publish(diagnostic));
  }

  void solve() {
    const auto tick = [&] {
      if (request_.onProgress)
        request_.onProgress(open_, seconds());
    };
    if (llvm::Error error = scheduler_.run(tick)) {
      say({ir::Severity::Error, {}, llvm::toString(std::move(error))});
      report_.failure = Failure::Other;
    }
  }

  bool read() {
    ir::Diagnostics diagnostics;
    try {
      makeGames(diagnostics);
    } catch (const detail::Refusal& refusal) {
      report_.failure = refusal.failure;
    } catch (const ir::Cancelled&) {
      const Stop stop = backend::limitReached(limits_);
      diagnostics.warning({}, "stopped while reading the model: " +
                                  toString(stop == Stop::None ? Stop::Memory : stop));
      report_.isIncomplete = true;
    } catch (const std::bad_alloc&) {
      diagnostics.error({}, "out of memory while reading the model");
      report_.failure = Failure::Other;
    }
    for (const ir::Diagnostic& each :
         llvm::concat<const ir::Diagnostic>(diagnostics.all(), faults_))
      say(each);
    return report_.failure == Failure::None && !report_.isIncomplete;
  }

  void makeGames(ir::Diagnostics& diagnostics) {
    const ir::Cancellation cancellation = detail::cancelsAt(limits_);
    const lustre::Program& program =
        loaded_
            .emplace(request_.text ? ir::makeSource(request_.path, *request_.text)
                                   : detail::readFile(request_.path, diagnostics, cancellation),
                     detail::byElements(request_.model), diagnostics, cancellation,
                     detail::Extra::Components)
            .program;
    report_.nodes = loaded_->nodes();
    if (request_.wantsImplementation && program.sources.empty())
      detail::refuse(diagnostics, Failure::Request,
                     "--implement applies to Lustre, not to IR text");
    const std::string& wanted = request_.model.node;
    std::vector<std::string> names;
    for (const Component& component : program.components) {
      names.push_back(component.name);
      const bool isPromised = component.index != ir::noNode &&
                              !program.module.nodes[component.index].hasBody &&
                              program.module.nodes[component.index].hasGuarantees();
      if (wanted.empty() ? component.isAsked || isPromised : component.name == wanted)
        addEntry(component, cancellation);
    }
    if (!wanted.empty() && !llvm::is_contained(names, wanted))
      detail::refuse(diagnostics, Failure::Request,
                     "no node is named '" + wanted + "'" + ir::didYouMean(wanted, names));
    if (!faults_.empty())
      throw detail::Refusal{Failure::Input};
  }

  void addEntry(const Component& component, const ir::Cancellation& cancellation) {
    llvm::append_range(faults_, component.faults);
    if (!component.faults.empty())
      return;
    // Reading has given all the warnings.
    ir::Diagnostics own;
    const ir::Module& module = loaded_->program.module;
    std::optional<passes::ContractGame> made =
        passes::makeGame(module, component.index, component.outputs, own, cancellation);
    if (!made)
      return llvm::append_range(faults_, own.all());
    entries_.push_back({&component, std::move(*made), {component.name, "contract"}});
    entries_.back().result.place = detail::publish(module.nodes[component.index].location);
    entries_.back().result.origin = Origin::Contract;
  }

  void submit(Entry& entry) {
    ++open_;
    if (!entry.made.obstacle.empty())
      return close(entry, std::nullopt);
    const bool mayLose = entry.made.obstacleToLosing.empty();
    scheduler_.submit(
        backend::GameRequest{entry.made.game,
                             {request_.wantsCertificates, request_.wantsImplementation, mayLose,
                              request_.allConflicts && mayLose}},
        [this, &entry](std::optional<GameReply> reply) { close(entry, std::move(reply)); },
        [this, &entry](const std::string& text) {
          entry.result.reason = text;
          say({ir::Severity::Warning, {}, text});
        });
  }

  void close(Entry& entry, std::optional<GameReply> reply) {
    PropertyResult& result = entry.result;
    const bool isLost = reply && reply->verdict == Realizability::Unrealizable;
    const std::string& obstacle = isLost ? entry.made.obstacleToLosing : entry.made.obstacle;
    if (!obstacle.empty()) {
      result.reason = obstacle;
    } else if (!reply) {
      if (const Stop stop = backend::limitReached(limits_); stop != Stop::None)
        result.reason = toString(stop);
      if (result.reason.empty())
        result.reason = "the solver cannot decide it";
    } else {
      result.reason.clear();
      result.verdict = isLost ? Verdict::Unrealizable : Verdict::Realizable;
      result.engine = reply->engine;
      result.certificate = std::move(reply->certificate);
      entry.strategy = std::move(reply->strategy);
      if (isLost)
        diagnose(entry, std::move(*reply));
      else
        qualify(loaded_->program.module.nodes[entry.component->index], *reply);
      result.isVacuous = !isLost && !reply->admitsRun;
    }
    result.seconds = seconds();
    --open_;
    if (request_.onResult)
      request_.onResult(result);
  }

  void qualify(const ir::ModuleNode& node, const GameReply& reply) const {
    if (!reply.admitsRun)
      say({ir::Severity::Warning, node.location,
           "the assumptions admit no run, so the contract is realizable vacuously"});
    if (!node.variant.empty())
      say({ir::Severity::Warning, node.location,
           "type parameters are taken to have infinitely many values; with a finite type, the "
           "contract may be unrealizable"});
  }

  void diagnose(Entry& entry, GameReply reply) const {
    ir::System& system = entry.made.game.system;
    PropertyResult& result = entry.result;
    for (const backend::Conflict& found : reply.conflicts) {
      Conflict& conflict = result.conflicts.emplace_back();
      conflict.isMinimal = found.isMinimal;
      for (const uint32_t each : found.guarantees)
        conflict.guarantees.push_back(
            {system.targets[each].name, detail::publish(system.targets[each].location)});
    }
    if (request_.allConflicts)
      result.hasAllConflicts = reply.hasAllConflicts;
    if (reply.deadEnd.trace.inputs.empty())
      return;
    std::vector<detail::Shown> columns;
    for (const uint32_t each : reply.deadEnd.guarantees) {
      result.stuckOn.push_back(system.targets[each].name);
      columns.push_back(detail::shownTarget(system, system.targets[each]));
    }
    result.isShortest = reply.deadEnd.isShortest;
    result.instances =
        detail::instancesOf({&loaded_->program.module, entry.component->index}, system);
    result.trace = detail::Access::trace(
        {std::make_shared<ir::System>(system), nullptr, std::move(reply.deadEnd.trace)}, columns);
  }

  void implement() {
    detail::Implementer implementer(*loaded_, request_, limits_);
    for (Entry& entry : entries_)
      if (entry.result.verdict == Verdict::Realizable)
        implementer.add(*entry.component, entry.made.game, entry.strategy);
    report_.implementation = implementer.text();
  }

  const RealizeRequest& request_;
  Clock::time_point start_ = Clock::now();
  backend::Limits limits_;
  backend::Scheduler scheduler_;
  std::optional<detail::Loaded> loaded_;
  std::vector<ir::Diagnostic> faults_;
  std::deque<Entry> entries_;
  size_t open_ = 0;
  Report report_;
};

} // namespace

Report realize(const RealizeRequest& request) { return Realizer(request).run(); }

} // namespace lusv
