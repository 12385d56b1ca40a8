// From checked evidence about a system to a verdict about the program that it was made from. Every
// front goes through judge(), and nothing else makes a verdict.
#pragma once

#include "backend/outcome.h"
#include "ir/inlined.h"

namespace lusv::backend {

/// Why evidence says nothing about the program.
enum class Doubt : uint8_t {
  None,
  Abstraction, ///< The run goes through a contract that stands for a body.
  Hypothesis,  ///< The proof rests on a guarantee that has been refuted.
};

/// What else has been shown. The defaults claim nothing.
struct Support {
  bool isHypothesisRefuted = false;
};

struct Judgement {
  Reachability verdict = Reachability::Unknown;
  Doubt doubt = Doubt::None;
};

/// `outcome` is of a target of `model.system`. An unreachable verdict rests on the contracts of
/// `model.abstracted`.
Judgement judge(const ir::Inlined& model, const Outcome& outcome, Support support = {});

/// For the user. `blamed` are the nodes whose contracts are the cause.
std::string describe(Doubt doubt, const std::set<std::string>& blamed);

} // namespace lusv::backend
