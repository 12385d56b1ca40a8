#include "backend/portfolio/worker.h"

#include "backend/lookahead/lookahead.h"
#include "backend/lookahead/tree.h"
#include "backend/portfolio/channel.h"
#include "backend/portfolio/crew.h"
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
      const bool isIdle =
          !crew_ || smt_.work() > board_->settings.budget.value_or(UINT64_MAX) || !crew_->advance();
      if (isIdle)
        tell(Message::Idle, heard);
      for (auto message = channel_.receive(isIdle ? Channel::Wait : Channel::DoNotWait); message;
           message = channel_.receive(Channel::DoNotWait), ++heard)
        if (crew_)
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
    board_.emplace(
        smt_,
        passes::simplify(std::move(job.system), llvm::cantFail(passes::findPasses(job.passes))),
        job.settings,
        Board::Listeners{
            [&](uint32_t target, const Outcome& outcome) { announce(target, outcome); },
            [&](uint32_t target, uint32_t steps) { tell(Message::Progress, target, steps); },
            [&](const ir::Claim& claim) {
              channel_.send(Message::lemma(board_->system(), claim), Channel::Wait);
            },
            [&](const std::string& text) { tell(Message::Warning, text); }});
    if (lookahead_)
      board_->tautologies = lookahead_->tautologies();
    crew_.emplace(*board_, job.engines);
  }

  void announce(uint32_t target, Outcome outcome) try {
    if (outcome.verdict == Verdict::Unreachable && board_->settings.wantsProofs)
      for (const ir::Claim& claim : board_->accepted())
        outcome.proof.push_back(Message::lemma(board_->original(), claim).bytes());
    if (outcome.verdict == Verdict::Reachable && lookahead_)
      outcome.tree = growTree(smt_, *lookahead_, target, outcome.trace);
    tell(Message::Result, target, outcome);
  } catch (const std::runtime_error& error) {
    board_->warn("dropped a trace from " + outcome.engine +
                 ", whose tree of next steps failed its check: " + error.what());
  }

  void hear(Message& message) {
    if (message.kind() == Message::Lemma)
      return board_->adoptLemma(message.takeLemma(board_->system()));
    const auto target = message.take<uint32_t>();
    if (message.kind() == Message::Closed)
      board_->adoptVerdict(target, message.take<Verdict>());
    else
      board_->adoptSafe(target, message.take<uint32_t>());
  }

  Channel channel_{STDIN_FILENO};
  Smt smt_; ///< Made while the coordinator is still parsing.
  std::optional<Lookahead> lookahead_;
  std::optional<Board> board_;
  std::optional<Crew> crew_;
};

} // namespace

void serveCoordinator() {
  // If the coordinator died before this call, the socket is closed and the first read shows it.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Worker worker;
  worker.serve();
  _exit(0); // Deleting a large Z3 context can take longer than solving did.
}

} // namespace lusv::backend
