#include "backend/smt/z3/unfolder.h"

namespace lusv::backend {

Unfolder::Unfolder(z3::context& context, Encoder& encode, const ir::System& system,
                   Theories theories)
    : context_(context) {
  for (uint32_t number = 0; theories.definitions && number < system.functions().size(); ++number)
    if (const ir::Value body = system.definition(number)) {
      functions_.push_back(encode.function(number));
      bodies_.emplace(functions_.back().id(), encode(body));
    }
}

z3::expr Unfolder::note(const z3::expr& formula) {
  if (!bodies_.empty())
    find(formula, context_.bool_val(true), noted_);
  return formula;
}

bool Unfolder::hasCall(const z3::expr& term) {
  if (const auto known = hasCall_.find(term.id()); known != hasCall_.end())
    return known->second.second;
  bool found = term.is_quantifier() ? hasCall(term.body())
                                    : term.is_app() && bodies_.contains(term.decl().id());
  for (unsigned i = 0; term.is_app() && i < term.num_args(); ++i)
    found |= hasCall(term.arg(i));
  return hasCall_.try_emplace(term.id(), term, found).first->second.second;
}

/// In a body, it also works out where each call is needed.
void Unfolder::find(const z3::expr& term, const z3::expr& guard,
                    std::set<std::pair<unsigned, unsigned>>& seen) {
  if (!hasCall(term) || !seen.emplace(term.id(), guard.id()).second)
    return;
  if (term.is_quantifier())
    return find(term.body(), guard, seen);
  z3::expr here = guard;
  for (unsigned i = 0; i < term.num_args(); ++i) {
    find(term.arg(i), here, seen);
    if (&seen == &noted_ || !Z3_is_ground(context_, term.arg(0)) ||
        seen.size() > tuning::unfoldMostCalls)
      continue;
    if (term.is_ite())
      here = guard && (i == 0 ? term.arg(0) : !term.arg(0));
    else if (i == 0 && (term.is_and() || term.is_or()))
      here = guard && (term.is_and() ? term.arg(0) : !term.arg(0));
  }
  if (!bodies_.contains(term.decl().id()))
    return;
  if (const auto body = unfolded_.find(term.id()); body != unfolded_.end()) {
    if (std::set<std::pair<unsigned, unsigned>> below; &seen == &noted_)
      find(body->second, guard, below);
    return;
  }
  if (!Z3_is_ground(context_, term))
    return stateForAll(term.decl());
  z3::expr& isNeeded =
      open_.insert({term.id(), {term, context_.bool_val(false)}}).first->second.isNeeded;
  isNeeded = (isNeeded || guard).simplify();
}

void Unfolder::unfold(const Call& call) {
  z3::expr_vector arguments(context_);
  for (unsigned i = 0; i < call.term.num_args(); ++i)
    arguments.push_back(call.term.arg(i));
  const z3::expr body = bodies_.at(call.term.decl().id()).substitute(arguments).simplify();
  unfolded_.emplace(call.term.id(), body);
  axioms_.push_back(call.term == body);
  std::set<std::pair<unsigned, unsigned>> seen;
  find(body, call.isNeeded, seen);
}

void Unfolder::unfoldWhere(llvm::function_ref<bool(size_t, const Call&)> isChosen) {
  std::vector<Call> chosen;
  for (const auto [age, entry] : llvm::enumerate(open_))
    if (isChosen(age, entry.second))
      chosen.push_back(entry.second);
  llvm::for_each(chosen, [&](const Call& call) { unfold(call); });
  open_.remove_if([&](const auto& entry) { return unfolded_.contains(entry.first); });
}

/// For a call under a binder, the solver has to find the instances.
void Unfolder::stateForAll(const z3::func_decl& function) {
  if (!stated_.insert(function.id()).second)
    return;
  z3::expr_vector parameters(context_);
  for (unsigned i = 0; i < function.arity(); ++i)
    parameters.push_back(freshConstant(function.domain(i)));
  z3::expr body = bodies_.at(function.id());
  axioms_.push_back(z3::forall(parameters, function(parameters) == body.substitute(parameters)));
  note(body);
}

SatResult Unfolder::solve(z3::solver& solver, std::optional<z3::model>& model, Ask ask) {
  const auto isSure = [](size_t, const Call& call) { return call.isNeeded.is_true(); };
  for (size_t before = SIZE_MAX; std::exchange(before, unfolded_.size()) != unfolded_.size() &&
                                 before < tuning::unfoldMostCalls;)
    unfoldWhere(isSure);
  for (; told_ < axioms_.size(); ++told_)
    solver.add(axioms_[told_]);

  z3::expr_vector unneeded(context_);
  const SatResult answer = ask(unneeded, model);
  if (answer == SatResult::Paused)
    return answer;
  const auto isActive = [&](const Call& call) {
    return !model || !model->eval(call.isNeeded, true).is_false();
  };
  const unsigned rounds = std::exchange(rounds_, 0) + (model ? 1 : tuning::unfoldMostRounds / 3);
  if (answer == SatResult::Unsat || llvm::none_of(llvm::make_second_range(open_), isActive))
    return answer;

  // A small model needs none of the open calls.
  unneeded.push_back(freshConstant(context_.bool_sort()));
  for (const Call& call : llvm::make_second_range(open_))
    solver.add(z3::implies(unneeded[0], !call.isNeeded));
  if (std::optional<z3::model> small; ask(unneeded, small) == SatResult::Sat) {
    model = small;
    return SatResult::Sat;
  }
  if (rounds > tuning::unfoldMostRounds || unfolded_.size() > tuning::unfoldMostCalls)
    return SatResult::Unknown;
  rounds_ = rounds;
  unfoldWhere(
      [&](size_t age, const Call& call) { return age < tuning::unfoldOldest || isActive(call); });
  return SatResult::Paused;
}

} // namespace lusv::backend
