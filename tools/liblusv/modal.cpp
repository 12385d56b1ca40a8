#include "backend/portfolio/limits.h"
#include "frontend/intohylo/reader.h"
#include "modal/check/dot.h"
#include "modal/check/judge.h"
#include "modal/check/proof.h"
#include "modal/solve/solver.h"
#include "tools/liblusv/defaults.h"
#include "tools/liblusv/model.h"

#include <lusv/modal.h>

#include <future>

namespace lusv {
namespace {

ir::SourceRef read(const Source& source, ir::Diagnostics& diagnostics) {
  return source.text ? ir::makeSource(source.path, *source.text)
                     : detail::readFile(source.path, diagnostics);
}

ir::Formula readFormula(const Source& source, ir::Diagnostics& diagnostics) {
  std::optional<ir::Formula> formula = intohylo::read(read(source, diagnostics), diagnostics);
  if (!formula)
    throw detail::Refusal{Failure::Input};
  return std::move(*formula);
}

/// Runs the work, and fills in the output's failure and diagnostics.
void reporting(ModalOutput& output, llvm::function_ref<void(ir::Diagnostics&)> work) {
  ir::Diagnostics diagnostics;
  try {
    work(diagnostics);
  } catch (const detail::Refusal& refusal) {
    output.failure = refusal.failure;
  } catch (const std::bad_alloc&) {
    diagnostics.error({}, "out of memory");
    output.failure = Failure::Other;
  } catch (const std::exception& error) {
    diagnostics.error({}, llvm::Twine("internal error: ") + error.what());
    output.failure = Failure::Other;
  }
  llvm::append_range(output.diagnostics, detail::publish(diagnostics));
}

ModalAnswer publish(const ir::Formula& formula, modal::Decision decision) {
  ModalAnswer answer;
  answer.status = static_cast<ModalAnswer::Status>(decision.answer);
  answer.text = std::array{"s UNKNOWN\n", "s SATISFIABLE\n", "s UNSATISFIABLE\n"}[answer.status];
  llvm::raw_string_ostream out(answer.text);
  if (answer.status == ModalAnswer::Satisfiable)
    decision.model.print(out);
  if (decision.proof.empty())
    return answer;
  const ir::SourceRef proof = ir::makeSource("proof", std::move(decision.proof));
  ir::Diagnostics faults;
  if (modal::checkProof(formula, proof, {}, faults) != modal::ProofStatus::Accepted)
    throw std::logic_error("the checker does not accept the solver's proof: " +
                           modal::errorLine(faults));
  out << proof->text;
  return answer;
}

} // namespace

ModalCheck checkModal(const Source& formula, const Source& solution) {
  ModalCheck result;
  reporting(result, [&](ir::Diagnostics& diagnostics) {
    const std::optional<ir::Formula> parsed =
        intohylo::read(read(formula, diagnostics), diagnostics);
    using modal::Judgement;
    const Judgement judgement =
        parsed ? modal::judge(*parsed, read(solution, diagnostics), true, diagnostics)
               : Judgement{Judgement::Malformed, modal::errorLine(diagnostics)};
    result.text = judgement.text + judgement.details;
    if (judgement.status == Judgement::Accepted)
      result.status = ModalCheck::Accepted;
    else if (judgement.status == Judgement::Wrong || judgement.status == Judgement::Unproved)
      result.status = ModalCheck::Wrong;
    else if (judgement.status != Judgement::Open)
      result.failure = Failure::Input;
  });
  return result;
}

ModalAnswer solveModal(const Source& formula, const ModalSolveOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  backend::Limits limits{1, detail::deadlineIn(options.timeoutSeconds),
                         detail::bytesIn(options.memoryMegabytes), options.interrupt};
  const auto control = std::make_shared<modal::Control>();
  std::promise<ModalAnswer> promise;
  std::future<ModalAnswer> future = promise.get_future();
  // On a thread of its own, so that the limits hold in every phase.
  std::thread([formula, control,
               settings = modal::SolveOptions{options.runsPasses, options.wantsProof},
               promise = std::move(promise)]() mutable {
    ModalAnswer failed;
    reporting(failed, [&](ir::Diagnostics& diagnostics) {
      const ir::Formula parsed = readFormula(formula, diagnostics);
      modal::solve(parsed, settings, *control, [&](modal::Decision decision) {
        promise.set_value(publish(parsed, std::move(decision)));
      });
    });
    if (failed.failure != Failure::None)
      promise.set_value(std::move(failed));
  }).detach();

  for (unsigned ticks = 1;
       future.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready; ++ticks) {
    if (const backend::Stop stop = backend::limitReached(limits); stop != backend::Stop::None) {
      control->stop = true;
      ModalAnswer answer;
      answer.text = "c stopped: " + backend::toString(stop) + "\ns UNKNOWN\n";
      return answer;
    }
    if (options.onProgress && ticks % 10 == 0)
      options.onProgress(
          control->worlds, control->lemmas,
          std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return future.get();
}

ModalOutput drawModal(const Source& solution, const std::optional<Source>& formula) {
  ModalOutput result;
  reporting(result, [&](ir::Diagnostics& diagnostics) {
    const ir::SourceRef source = read(solution, diagnostics);
    const std::optional<modal::Solution> parsed = modal::readSolution(source, true, diagnostics);
    if (parsed && parsed->model.worlds() == 0)
      diagnostics.error({source}, "this solution holds no model to draw");
    if (diagnostics.hasErrors())
      throw detail::Refusal{Failure::Input};
    std::optional<modal::Witness> reason;
    if (formula) {
      const ir::Formula written = readFormula(*formula, diagnostics);
      modal::KripkeEvaluator evaluator(written.system, parsed->model);
      if (evaluator.at(written.root(), 0) != modal::Truth::True)
        reason = modal::explain(written, parsed->model, evaluator);
    }
    llvm::raw_string_ostream out(result.text);
    modal::printDot(parsed->model, reason ? &*reason : nullptr, out);
  });
  return result;
}

} // namespace lusv
