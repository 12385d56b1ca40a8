#include "backend/portfolio/worker.h"

#include "backend/portfolio/channel.h"
#include "backend/portfolio/crew.h"
#include "passes/pass_manager.h"

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace lusv::backend {
namespace {

void hear(Message& message, Board& board) {
  if (message.kind() == Message::Lemma)
    return board.adoptLemma(message.takeLemma(board.system()));
  const auto target = message.take<uint32_t>();
  if (message.kind() == Message::Closed)
    board.adoptVerdict(target, message.take<Verdict>());
  else
    board.adoptSafe(target, message.take<uint32_t>());
}

} // namespace

void serveCoordinator() {
  // If the coordinator died before this call, the socket is closed and the first read shows it.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Channel channel(STDIN_FILENO);
  Smt smt; // Made while the coordinator is still parsing.
  std::optional<Message> start = channel.receive(Channel::Wait);
  if (!start)
    _exit(0);
  Job job = start->take<Job>();

  smt.off = job.settings.techniques.off;
  const auto tell = [&](Message::Kind kind, const auto&... parts) {
    channel.send(Message::of(kind, parts...), Channel::Wait);
  };
  std::optional<Board> board;
  board.emplace(
      smt, passes::simplify(std::move(job.system), llvm::cantFail(passes::findPasses(job.passes))),
      job.settings,
      Board::Listeners{
          [&](uint32_t target, const Outcome& outcome) { tell(Message::Result, target, outcome); },
          [&](uint32_t target, uint32_t steps) { tell(Message::Progress, target, steps); },
          [&](const ir::Claim& claim) {
            channel.send(Message::lemma(board->system(), claim), Channel::Wait);
          },
          [&](const std::string& text) { tell(Message::Warning, text); }});
  Crew crew(*board, job.engines);
  for (uint64_t heard = 1; !channel.isClosed();) {
    const bool isIdle = !crew.advance();
    if (isIdle)
      tell(Message::Idle, heard);
    for (auto message = channel.receive(isIdle ? Channel::Wait : Channel::DoNotWait); message;
         message = channel.receive(Channel::DoNotWait), ++heard)
      hear(*message, *board);
  }
  _exit(0); // Deleting a large Z3 context can take longer than solving did.
}

} // namespace lusv::backend
