#include "backend/portfolio/worker.h"

#include "backend/analysis/core_search.h"
#include "backend/analysis/needed_lemmas.h"
#include "backend/export/smtlib.h"
#include "backend/lookahead/lookahead.h"
#include "backend/lookahead/tree.h"
#include "backend/portfolio/channel.h"
#include "backend/portfolio/interleaver.h"
#include "backend/smt/decider.h"
#include "ir/cone.h"

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace lusv::backend {
namespace {

class Worker {
public:
  void serve() {
    std::optional<WorkerRequest> request = channel_.receive<WorkerRequest>(Channel::Wait);
    if (!request)
      return;
    try {
      std::visit([&](auto& each) { start(std::move(each)); }, *request);
    } catch (const std::exception& error) {
      send(WorkerWarning{error.what()});
    }
    for (uint64_t updates = 0; !channel_.isClosed();) {
      const bool isIdle = !interleaver_ ||
                          smt_.work() > store_->settings.budget.value_or(UINT64_MAX) ||
                          !interleaver_->advance();
      if (isIdle)
        send(WorkerIdle{updates});
      for (auto update =
               channel_.receive<WorkerUpdate>(isIdle ? Channel::Wait : Channel::DoNotWait);
           update; update = channel_.receive<WorkerUpdate>(Channel::DoNotWait), ++updates)
        if (interleaver_)
          std::visit([&](const auto& each) { adopt(each); }, *update);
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

  void start(VerifyRequest request) {
    smt_.off = request.settings.techniques.off;
    if (llvm::is_contained(ir::modalValues(request.system), true)) {
      request.system = lookahead_.emplace(smt_, std::move(request.system)).lowered();
      lookahead_->check();
    }
    store_.emplace(
        smt_,
        passes::simplify(std::move(request.system),
                         llvm::cantFail(passes::findPasses(request.passes))),
        request.settings,
        EvidenceStore::Callbacks{
            [&](uint32_t target, const Outcome& outcome) { announce(target, outcome); },
            [&](uint32_t target, uint32_t steps) { send(DepthReached{target, steps}); },
            [&](const ir::Claim& claim) { send(LemmaFound{detachClaim(store_->system(), claim)}); },
            [&](const std::string& text) { send(WorkerWarning{text}); }});
    if (lookahead_)
      store_->tautologies = lookahead_->tautologies();
    interleaver_.emplace(*store_, request.engines);
  }

  void announce(uint32_t target, Outcome outcome) try {
    if (outcome.verdict == Reachability::Unreachable && store_->settings.wantsProofs)
      outcome.proof = detachProof(store_->original(), store_->accepted());
    if (outcome.verdict == Reachability::Reachable && lookahead_)
      outcome.tree = buildTree(smt_, *lookahead_, target, outcome.trace);
    send(OutcomeFound{target, outcome});
  } catch (const std::runtime_error& error) {
    store_->warn("dropped a trace from " + outcome.engine +
                 ", whose tree of next steps failed its check: " + error.what());
  }

  void adopt(const LemmaFound& lemma) {
    store_->adoptLemma(attachClaim(store_->system(), lemma.claim));
  }
  void adopt(const DepthReached& depth) { store_->adoptSafe(depth.target, depth.safeSteps); }
  void adopt(const TargetClosed& closed) { store_->adoptVerdict(closed.target, closed.verdict); }

  Channel channel_{STDIN_FILENO};
  Smt smt_; ///< Made while the scheduler is still parsing.
  std::optional<Lookahead> lookahead_;
  std::optional<EvidenceStore> store_;
  std::optional<Interleaver> interleaver_;
};

} // namespace

void serveScheduler() {
  // If the scheduler died before this call, the socket is closed and the first read shows it.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Worker worker;
  worker.serve();
  _exit(0); // Deleting a large Z3 context can take longer than solving did.
}

} // namespace lusv::backend
