#include "backend/portfolio/worker.h"

#include "backend/analysis/core_search.h"
#include "backend/analysis/needed_lemmas.h"
#include "backend/export/smtlib.h"
#include "backend/lookahead/refinement.h"
#include "backend/lookahead/tree.h"
#include "backend/portfolio/channel.h"
#include "backend/portfolio/interleaver.h"
#include "backend/realize/diagnosis.h"
#include "backend/smt/decider.h"
#include "ir/cone.h"

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace lusv::backend {
namespace {

/// Each request gets a new one, so that what it finds does not depend on the requests before.
class Worker {
public:
  explicit Worker(Channel& channel) : channel_(channel) {}

  /// Returns when it is dismissed, or the scheduler has gone.
  void serve(WorkerRequest request) {
    try {
      std::visit([&](auto& each) { start(std::move(each)); }, request);
    } catch (const std::exception& error) {
      send(WorkerWarning{error.what()});
    }
    bool isIdle = false;
    for (uint64_t updates = 0;;) {
      while (auto update = channel_.receive<WorkerUpdate>(
                 std::exchange(isIdle, false) ? Channel::Wait : Channel::DoNotWait)) {
        if (std::holds_alternative<Dismissed>(*update))
          return send(Dismissed());
        if (interleaver_)
          std::visit([&](const auto& each) { adopt(each); }, *update);
        ++updates;
      }
      if (channel_.isClosed())
        return;
      isIdle = !interleaver_ || smt_.work() > store_->settings.budget.value_or(UINT64_MAX) ||
               !interleaver_->advance();
      if (isIdle)
        send(WorkerIdle{updates});
      channel_.flush(Channel::Wait);
    }
  }

private:
  void send(const WorkerEvent& event) { channel_.send(event, Channel::Wait); }

  void start(InvariantRequest request) {
    ir::System& system = request.system;
    InductiveInvariant invariant = neededLemmas(smt_, system, attachProof(system, request.proof));
    const bool holdsOfNextState = moveToNextState(smt_, system, invariant);
    send(ReplyFound{InvariantReply{detach(system, invariant.lemmas), invariant.k,
                                   invariant.distinct.has_value(), invariant.isMinimal,
                                   holdsOfNextState}});
  }

  void start(CoreRequest request) {
    CoreReply core = searchCore(smt_, request, [&](const std::vector<uint32_t>& switches) {
      send(ReplyFound{CoreReply{switches}, false});
    });
    send(ReplyFound{std::move(core)});
  }

  void start(SmtExportRequest request) {
    const auto write = request.format == SmtExportRequest::Chc ? hornClauses : vmt;
    send(ReplyFound{SmtExportReply{write(smt_, request.system)}});
  }

  void start(TruthRequest request) {
    send(ReplyFound{TruthReply{decideHere(std::move(request.system))}});
  }

  void start(GameRequest request) {
    answerGame(smt_, std::move(request),
               {[&](const GameReply& reply, bool isFinal) { send(ReplyFound{reply, isFinal}); },
                [&](const std::string& text) { send(WorkerWarning{text}); }});
  }

  void start(VerifyRequest request) {
    smt_.off = request.settings.techniques.off;
    if (llvm::is_contained(ir::modalValues(request.system), true) && !lower(request))
      return;
    smt_.seed = request.settings.seed;
    store_.emplace(
        smt_,
        passes::simplify(std::move(request.system),
                         llvm::cantFail(passes::findPasses(request.passes))),
        request.settings,
        EvidenceStore::Callbacks{
            [&](uint32_t target, const Outcome& outcome) { announce(target, outcome); },
            [&](uint32_t target, uint32_t steps) {
              channel_.send(WorkerEvent(DepthReached{target, steps}), Channel::Later);
            },
            [&](const ir::Claim& claim) { send(LemmaFound{detachClaim(store_->system(), claim)}); },
            [&](const std::string& text) { send(WorkerWarning{text}); }});
    if (lookahead_)
      store_->tautologies = lookahead_->bounds.tautologies();
    interleaver_.emplace(*store_, request.engines, std::move(request.hints));
  }

  /// Makes the request a plain one, or else answers it. It has no seed yet, so all of a job's
  /// workers make the same of it, and can share lemmas.
  bool lower(VerifyRequest& request) {
    Lookahead& lookahead = lookahead_.emplace(smt_, std::move(request.system));
    Saturation saturation(terrain_.emplace(smt_, lookahead));
    const bool canRefine = backend::canRefine(lookahead);
    if (saturation.advance(!canRefine                         ? UINT64_MAX
                           : smt_.uses(Technique::Saturation) ? tuning::lookaheadExactBudget
                                                              : 0)) {
      request.system = lookahead.lowered();
      lookahead.bounds.check();
      return true;
    }
    if (!canRefine)
      throw std::runtime_error("the solver cannot decide whether some next step exists");
    // Each would run the whole portfolio, and without a seed do as the first does.
    if (request.settings.seed == 0 && request.engines[0] != request.portfolio[0])
      return false;
    smt_.seed = request.settings.seed;
    Outcome outcome = refine(
        lookahead, *terrain_, saturation, request,
        {.progress = [&](uint32_t target, uint32_t steps) { send(DepthReached{target, steps}); },
         .warning = [&](const std::string& text) { send(WorkerWarning{text}); }});
    if (outcome.verdict == Reachability::Unknown)
      return false;
    lookahead.bounds.check();
    report(0, std::move(outcome));
    return false;
  }

  void announce(uint32_t target, Outcome outcome) {
    if (const ir::Proof& all = store_->accepted();
        store_->settings.reportsClaims && reported_ < all.size())
      send(ClaimsChecked{
          detachProof(store_->original(),
                      llvm::ArrayRef(all).drop_front(std::exchange(reported_, all.size())))});
    if (outcome.verdict == Reachability::Unreachable && store_->settings.wantsProofs)
      outcome.proof = detachProof(store_->original(), store_->accepted());
    report(target, std::move(outcome));
  }

  void report(uint32_t target, Outcome outcome) try {
    if (outcome.verdict == Reachability::Reachable && lookahead_)
      outcome.tree = buildTree(*terrain_, *lookahead_, target, outcome.trace);
    send(OutcomeFound{target, outcome});
  } catch (const std::runtime_error& error) {
    send(WorkerWarning{"dropped a trace from " + outcome.engine +
                       ", whose tree of next steps failed its check: " + error.what()});
  }

  void adopt(const LemmaFound& lemma) {
    store_->adoptLemma(attachClaim(store_->system(), lemma.claim));
  }
  void adopt(const DepthReached& depth) { store_->adoptSafe(depth.target, depth.safeSteps); }
  void adopt(const TargetClosed& closed) { store_->drop(closed.target); }
  void adopt(const Dismissed&) {}

  Channel& channel_;
  size_t reported_ = 0;
  Smt smt_;
  std::optional<Lookahead> lookahead_;
  std::optional<Terrain> terrain_;
  std::optional<EvidenceStore> store_;
  std::optional<Interleaver> interleaver_;
};

} // namespace

void serveScheduler() {
  // If the scheduler died before this call, the socket is closed and the first read shows it.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Channel channel(STDIN_FILENO);
  // The first context is made while the scheduler is still parsing, and a later one only if needed.
  for (std::optional<Worker> worker(std::in_place, channel);; worker.reset()) {
    if (auto request = channel.receive<WorkerRequest>(Channel::Wait))
      (worker ? *worker : worker.emplace(channel)).serve(std::move(*request));
    if (channel.isClosed())
      _exit(0); // Deleting a large Z3 context can take longer than solving did.
  }
}

} // namespace lusv::backend
