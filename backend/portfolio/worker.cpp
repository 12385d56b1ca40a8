#include "backend/portfolio/worker.h"

#include "backend/lookahead/lookahead.h"
#include "backend/lookahead/tree.h"
#include "backend/portfolio/channel.h"
#include "backend/portfolio/interleaver.h"
#include "backend/portfolio/tasks.h"
#include "ir/cone.h"

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace lusv::backend {
namespace {

class Worker {
public:
  void serve() {
    std::optional<Message> start = channel_.receive(Channel::Wait);
    if (!start)
      return;
    Job job = start->take<Job>();
    smt_.off = job.settings.techniques.off;
    try {
      if (job.task == Job::Verify)
        prepare(std::move(job));
      else
        runTask(smt_, job,
                [&](const Outcome& found) { tell(Message::Result, uint32_t{0}, found); });
    } catch (const std::exception& error) {
      tell(Message::Warning, std::string(error.what()));
    }
    for (uint64_t heard = 1; !channel_.isClosed();) {
      const bool isIdle = !interleaver_ ||
                          smt_.work() > store_->settings.budget.value_or(UINT64_MAX) ||
                          !interleaver_->advance();
      if (isIdle)
        tell(Message::Idle, heard);
      for (auto message = channel_.receive(isIdle ? Channel::Wait : Channel::DoNotWait); message;
           message = channel_.receive(Channel::DoNotWait), ++heard)
        if (interleaver_)
          hear(*message);
    }
  }

private:
  template <class... Parts>
  void tell(Message::Kind kind, const Parts&... parts) {
    channel_.send(Message::of(kind, parts...), Channel::Wait);
  }

  void prepare(Job job) {
    if (llvm::is_contained(ir::modalValues(job.system), true)) {
      job.system = lookahead_.emplace(smt_, std::move(job.system)).lowered();
      lookahead_->check();
    }
    store_.emplace(
        smt_,
        passes::simplify(std::move(job.system), llvm::cantFail(passes::findPasses(job.passes))),
        job.settings,
        EvidenceStore::Callbacks{
            [&](uint32_t target, const Outcome& outcome) { announce(target, outcome); },
            [&](uint32_t target, uint32_t steps) { tell(Message::Progress, target, steps); },
            [&](const ir::Claim& claim) {
              channel_.send(Message::lemma(store_->system(), claim), Channel::Wait);
            },
            [&](const std::string& text) { tell(Message::Warning, text); }});
    if (lookahead_)
      store_->tautologies = lookahead_->tautologies();
    interleaver_.emplace(*store_, job.engines);
  }

  void announce(uint32_t target, Outcome outcome) try {
    if (outcome.verdict == Reachability::Unreachable && store_->settings.wantsProofs)
      for (const ir::Claim& claim : store_->accepted())
        outcome.proof.push_back(Message::lemma(store_->original(), claim).bytes());
    if (outcome.verdict == Reachability::Reachable && lookahead_)
      outcome.tree = buildTree(smt_, *lookahead_, target, outcome.trace);
    tell(Message::Result, target, outcome);
  } catch (const std::runtime_error& error) {
    store_->warn("dropped a trace from " + outcome.engine +
                 ", whose tree of next steps failed its check: " + error.what());
  }

  void hear(Message& message) {
    if (message.kind() == Message::Lemma)
      return store_->adoptLemma(message.takeLemma(store_->system()));
    const auto target = message.take<uint32_t>();
    if (message.kind() == Message::Closed)
      store_->adoptVerdict(target, message.take<Reachability>());
    else
      store_->adoptSafe(target, message.take<uint32_t>());
  }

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
