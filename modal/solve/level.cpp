#include "modal/solve/level.h"

#include <cadical.hpp>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/LEB128.h>

#include <cstdio>
#include <unordered_set>

namespace lusv::modal {

/// CaDiCaL, with its proof trace turned into steps.
class Level::Sat : CaDiCaL::Terminator {
public:
  Sat(Level& level, const std::atomic<bool>& stop) : level_(level), stop_(stop) {
    // Most queries are tiny, so nothing is done up front. What is left on derives only clauses that
    // follow by unit propagation, and never takes a variable away.
    solver.configure("plain");
    for (const char* option : {"lucky", "factor", "factorcheck", "profile", "report", "walk"})
      solver.set(option, 0);
    solver.set("quiet", 1);
    solver.set("phase", 0);

    solver.connect_terminator(this);
    if (!level.log_)
      return;
    const auto write = [](void* self, const char* bytes, size_t size) -> ssize_t {
      static_cast<Sat*>(self)->trace_.append(bytes, size);
      return size;
    };
    file_.reset(fopencookie(this, "w", {nullptr, write, nullptr, nullptr}));
    solver.set("binary", 1);
    solver.trace_proof(file_.get(), "proof");
  }

  /// Logs what CaDiCaL has derived and deleted since the last call.
  void drain() {
    if (!file_)
      return;
    std::fflush(file_.get());
    std::vector<Literal> clause;
    for (const char* next = trace_.c_str(); *next != '\0'; ++next) {
      const bool isDeletion = *next++ == 'd';
      uint64_t hash = 0;
      for (clause.clear(); *next != '\0';) {
        unsigned bytes = 0;
        const uint64_t code = llvm::decodeULEB128(reinterpret_cast<const uint8_t*>(next), &bytes);
        next += bytes;
        clause.push_back(level_.literals_[code / 2] ^ (code & 1));
        hash += llvm::hash_value(code);
      }
      // Another level may need a lemma that equals one of this level's original clauses.
      if (!isDeletion)
        derived_.insert(hash);
      else if (!derived_.extract(hash))
        continue;
      level_.log_->step(isDeletion ? 'd' : 'l', clause);
    }
    trace_.clear();
  }

private:
  bool terminate() override { return stop_; }

  Level& level_;
  const std::atomic<bool>& stop_;
  std::string trace_; ///< In binary DRAT.
  std::unordered_multiset<uint64_t> derived_;
  std::unique_ptr<FILE, int (*)(FILE*)> file_{nullptr, std::fclose};

public:
  CaDiCaL::Solver solver;
};

Level::Level(const FormulaGraph& graph, ProofLog* log, const std::atomic<bool>& stop)
    : graph_(graph), log_(log), sat_(std::make_unique<Sat>(*this, stop)) {}

Level::~Level() = default;

/// A variable's positive sign is the one in which it was first needed, so that the default phase,
/// false, asks for as little as possible.
int Level::external(Literal literal) {
  int& number = variables_[literal / 2].number;
  if (number == 0) {
    number = static_cast<int>(literals_.size());
    literals_.push_back(literal);
  }
  return literals_[number] == literal ? number : -number;
}

void Level::addClause(llvm::ArrayRef<Literal> clause) {
  for (const Literal literal : clause)
    sat_->solver.add(external(literal));
  sat_->solver.add(0);
}

void Level::load(Literal literal) {
  llvm::SmallVector<Literal> open{literal};
  llvm::SmallVector<Literal> clause;
  while (!open.empty()) {
    const Literal next = open.pop_back_val();
    external(next);
    if (std::exchange(variables_[next / 2].isLoaded[next & 1], true))
      continue;
    if (graph_.kind(next) == ir::Op::Box && next % 2 == 1) {
      diamonds_.push_back(next);
      if (llvm::is_contained(linked_, graph_.index(next)))
        denyDeadEnd(next);
    }
    if (graph_.kind(next) != ir::Op::And)
      continue;
    clause = {next ^ 1};
    for (const Literal operand : graph_.operands(next)) {
      clause.push_back(open.emplace_back(operand ^ (next & 1)));
      if (next % 2 == 0)
        addClause({next ^ 1, operand});
    }
    if (next % 2 == 1)
      addClause(clause);
  }
}

std::optional<bool> Level::solve(llvm::ArrayRef<Literal> assumptions) {
  for (const Literal literal : assumptions)
    load(literal);
  for (const Literal literal : assumptions)
    sat_->solver.assume(external(literal));
  const int status = sat_->solver.solve();
  sat_->drain();
  return status == CaDiCaL::UNKNOWN ? std::nullopt : std::optional(status == CaDiCaL::SATISFIABLE);
}

bool Level::holds(Literal literal) const {
  const int number = variables_.at(literal / 2).number;
  return (sat_->solver.val(number) > 0) == (literals_[number] == literal);
}

bool Level::failed(Literal literal) const {
  const int number = variables_.at(literal / 2).number;
  const bool result = sat_->solver.failed(literals_[number] == literal ? number : -number);
  sat_->drain();
  return result;
}

void Level::learn(llvm::ArrayRef<Literal> clause) { addClause(clause); }

void Level::denyDeadEnd(Literal diamond) {
  const std::array clause{diamond ^ 1, graph_.deadEnd(graph_.index(diamond)) ^ 1};
  if (log_)
    log_->step('m', clause);
  addClause(clause);
}

void Level::linkDeadEnd(uint32_t relation) {
  if (llvm::is_contained(linked_, relation))
    return;
  linked_.push_back(relation);
  for (const Literal diamond : diamonds_)
    if (graph_.index(diamond) == relation)
      denyDeadEnd(diamond);
}

} // namespace lusv::modal
