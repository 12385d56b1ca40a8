#include "backend/portfolio/limits.h"
#include "frontend/intohylo/reader.h"
#include "modal/check/dot.h"
#include "modal/check/frame.h"
#include "modal/check/judge.h"
#include "modal/solve/solver.h"
#include "tools/liblusv/defaults.h"
#include "tools/liblusv/model.h"

#include <lusv/modal.h>

#include <llvm/ADT/StringExtras.h>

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

modal::Logic logicNamed(llvm::StringRef name, ir::Diagnostics& diagnostics) {
  name = name.equals_insensitive("KT4") ? "S4" : name.equals_insensitive("KT5") ? "S5" : name;
  for (const modal::Logic& logic : modal::logics)
    if (name.equals_insensitive(logic.name))
      return logic;
  const auto names = llvm::map_range(modal::logics, [](modal::Logic each) { return each.name; });
  diagnostics.error({}, "no logic is named '" + name + "'; they are " + llvm::join(names, ", "));
  throw detail::Refusal{Failure::Request};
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

ModalAnswer publish(const modal::Decision& decision) {
  ModalAnswer answer;
  answer.status = static_cast<ModalAnswer::Status>(decision.answer);
  answer.text = std::array{"s UNKNOWN\n", "s SATISFIABLE\n", "s UNSATISFIABLE\n"}[answer.status];
  answer.text += decision.evidence;
  return answer;
}

} // namespace

ModalCheck checkModal(const Source& formula, const Source& solution, const std::string& logic) {
  ModalCheck result;
  reporting(result, [&](ir::Diagnostics& diagnostics) {
    const modal::Logic own = logicNamed(logic, diagnostics);
    const std::optional<ir::Formula> parsed =
        intohylo::read(read(formula, diagnostics), diagnostics);
    using modal::Judgement;
    const Judgement judgement =
        parsed ? modal::judge(*parsed, read(solution, diagnostics), true, diagnostics, own)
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
  std::thread([formula, control, logic = options.logic,
               settings = modal::SolveOptions{.runsPasses = options.runsPasses,
                                              .wantsProof = options.wantsProof,
                                              .jobs = detail::jobsOrCores(options.jobs)},
               promise = std::move(promise)]() mutable {
    ModalAnswer failed;
    reporting(failed, [&](ir::Diagnostics& diagnostics) {
      settings.logic = logicNamed(logic, diagnostics);
      const ir::Formula parsed = readFormula(formula, diagnostics);
      modal::solve(parsed, settings, *control,
                   [&](const modal::Decision& decision) { promise.set_value(publish(decision)); });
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

ModalOutput drawModal(const Source& solution, const std::optional<Source>& formula,
                      const std::string& logic) {
  ModalOutput result;
  reporting(result, [&](ir::Diagnostics& diagnostics) {
    modal::Logic own = logicNamed(logic, diagnostics);
    const ir::SourceRef source = read(solution, diagnostics);
    const std::optional<modal::Solution> parsed = modal::readSolution(source, true, diagnostics);
    if (parsed && parsed->model.worlds() == 0)
      diagnostics.error({source}, "this solution holds no model to draw");
    if (diagnostics.hasErrors())
      throw detail::Refusal{Failure::Input};
    const ir::Formula written = formula ? readFormula(*formula, diagnostics) : ir::Formula();
    const modal::KripkeModel& listed = parsed->model;
    const std::vector<uint32_t> relations = modal::relationsOf(written.system, listed);
    modal::KripkeModel closed = listed;
    closed.close(relations);
    if (const std::optional<std::string> fault = modal::frameFault(closed, relations, own)) {
      diagnostics.warning({source}, "all edges are drawn, since this is not a model of " +
                                        own.name + ": " + *fault);
      own = {};
    }
    std::optional<modal::Witness> reason;
    modal::KripkeEvaluator evaluator(written.system, closed);
    if (formula && evaluator.at(written.root(), 0) != modal::Truth::True)
      reason = modal::explain(written, closed, evaluator);
    llvm::SmallVector<std::string> caption;
    if (!own.axioms.empty())
      caption.push_back("without the edges that " + own.name.str() + " implies");
    if (!listed.closure.words().empty())
      caption.push_back("closure: " + listed.closure.words());
    llvm::raw_string_ostream out(result.text);
    modal::printDot(listed, modal::sketch(listed, relations, own), llvm::join(caption, "; "),
                    reason ? &*reason : nullptr, out);
  });
  return result;
}

} // namespace lusv
