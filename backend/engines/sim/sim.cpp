// Guided simulation, for counterexamples too deep for BMC. It keeps the states at which something
// new was seen, and goes on from them (Ecoffet et al., 2021): at random, or with the inputs held,
// which lets it leap over the stretches where counters only count.
#include "backend/engines/engine.h"
#include "backend/engines/random_simulator.h"
#include "backend/engines/sim/breadth_first.h"
#include "backend/engines/sim/heuristic.h"
#include "backend/engines/sim/shorten.h"
#include "backend/engines/sim/step_solver.h"
#include "ir/cone.h"
#include "ir/hold.h"
#include "ir/tuning.h"

#include <cmath>

namespace lusv::backend {
namespace {

using ir::Scalar;
using ir::Value;

struct HeldInputs {
  std::vector<Scalar> inputs;
  uint64_t steps;
};

/// A state, with the way to it.
struct Checkpoint {
  std::shared_ptr<const Checkpoint> from; ///< Null for an initial state.
  std::vector<HeldInputs> rows;
  std::vector<Scalar> latches;
  uint64_t steps = 0;
  size_t allRows = 0;
};
using CheckpointRef = std::shared_ptr<const Checkpoint>;

class GuidedSearch {
public:
  explicit GuidedSearch(EvidenceStore& store)
      : store_(store), system_(store.system()), vocabulary_(system_),
        simulator_(system_, vocabulary_, ir::verdictRoots(system_)),
        evaluator_(simulator_.evaluator), heuristic_(system_, vocabulary_),
        hold_(system_, simulator_.roots, evaluator_),
        solver_(store.smt, system_, vocabulary_, simulator_), nearest_(system_.targets.size()) {
    simulator_.seed(store.smt.seed);
    hold_.mayLeap = store.smt.uses(Technique::Leaps);
    hold_.onLeap = [this](const ir::Leap&) {
      quiet_ = 0;
      ++leaps_;
    };
  }

  /// One episode from a checkpoint. Returns false if no target is left.
  bool advance() {
    targets_ = store_.openTargets();
    llvm::erase_if(targets_, [&](uint32_t target) {
      return nearest_[target].distance == 0 || store_.hasLongTrace(target);
    });
    if (targets_.empty())
      return false;
    restore();
    simulator_.restyle();
    const bool holds = simulator_.below(3) == 0;
    const uint32_t patience =
        holds ? simulator_.below(2) * (1 + simulator_.below(3)) : 2U << simulator_.below(6);
    if (patience == 0)
      simulator_.nudge();
    bool isAlive = true;
    for (uint32_t step = quiet_ = 0;
         isAlive && (holds ? step : quiet_) < patience && step < 32 * patience; ++step) {
      const bool isAllowed = simulator_.step();
      guardHits_ += isAllowed && steps_ > 0 && simulator_.keepsGuards() && holdsGuards() ? 1 : 0;
      isAlive = (isAllowed ? simulator_.keepsGuards() || keepGuards()
                           : simulator_.below(4) == 0 && solver_.step(false)) &&
                observe(1);
      evaluator_.advance();
    }
    if (isAlive && holds) {
      // Most holds are short, but every length gets the same share of the work.
      const uint64_t patienceHeld = uint64_t{64} << std::countr_zero(++holds_);
      uint64_t done = 0;
      leaps_ = 0;
      hold_.run(tuning::simLongestHold, [&](uint64_t step) {
        simulator_.spend(evaluator_.costPerStep());
        return simulator_.keepsAssumptions() && observe(step + 1 - std::exchange(done, step + 1)) &&
               quiet_ < patienceHeld && leaps_ < patienceHeld / 8;
      });
    }
    store_.smt.charge(simulator_.takeWork());
    return true;
  }

private:
  CheckpointRef choose() {
    const uint32_t kind = simulator_.below(16);
    if (const CheckpointRef& nearest =
            nearest_[targets_[simulator_.below(targets_.size())]].checkpoint;
        kind < 5 && nearest)
      return kind == 0 && nearest->from ? nearest->from : nearest;
    const std::vector<CheckpointRef>& checkpoints =
        checkpoints_[simulator_.below(std::size(checkpoints_))];
    if (kind < 14 && !checkpoints.empty())
      return checkpoints[checkpoints.size() - 1 -
                         simulator_.below(kind < 9 ? std::min<size_t>(checkpoints.size(), 16)
                                                   : checkpoints.size())];
    Checkpoint start;
    for (const Value latch : system_.latches())
      start.latches.push_back(system_.init(latch) ? *system_.constant(system_.init(latch))
                                                  : simulator_.draw(system_.type(latch)));
    return std::make_shared<Checkpoint>(std::move(start));
  }

  void restore() {
    last_ = choose();
    rows_.clear();
    steps_ = last_->steps;
    for (const auto [latch, value] : llvm::zip(system_.latches(), last_->latches))
      evaluator_.set(latch, value);
    if (!last_->rows.empty())
      simulator_.inputs = last_->rows.back().inputs;
  }

  bool holdsGuards() const {
    return llvm::all_of(vocabulary_.sticky, [&](uint32_t literal) {
      return evaluator_.holds(vocabulary_.predicates[literal / 2]) == (literal % 2 == 0);
    });
  }

  /// Follows a guess that broke a guard. Only where guesses hardly ever keep them is the solver
  /// asked.
  bool keepGuards() {
    ++guardMisses_;
    return !guessesFail() || solver_.step(true);
  }

  bool guessesFail() const { return guardMisses_ > tuning::simLeastGuardMisses + 3 * guardHits_; }

  /// Takes note of the step just evaluated, which ends this many with the same inputs. Returns
  /// whether to go on.
  bool observe(uint64_t steps) {
    steps_ += steps;
    if (steps_ > tuning::simLongestRun ||
        (store_.settings.depth && steps_ > uint64_t{*store_.settings.depth} + 1))
      return false;
    if (rows_.empty() || rows_.back().inputs != simulator_.inputs)
      rows_.push_back({simulator_.inputs, 0});
    rows_.back().steps += steps;
    const auto isReached = [&](uint32_t target) {
      return llvm::any_of(system_.targets[target].cases,
                          [&](Value each) { return evaluator_.holds(each); });
    };
    if (const auto reached = llvm::find_if(targets_, isReached); reached != targets_.end()) {
      report(*reached);
      return false;
    }
    // In a long hold, most steps are like the one before.
    ++quiet_;
    if (quiet_ > tuning::simLooksInARow && quiet_ % tuning::simLooksInARow != 0)
      return true;
    const Heuristic::Novelty novelty = heuristic_.look(evaluator_);
    simulator_.spend(heuristic_.costPerLook());
    if (simulator_.isHuge())
      return false;
    const uint32_t target = targets_[simulator_.below(targets_.size())];
    Nearest& nearest = nearest_[target];
    const double distance = heuristic_.distance(target);
    const bool isNearer = distance < nearest.distance && simulator_.keepsGuards();
    if (novelty == Heuristic::Distance || (isNearer && rows_.back().steps < tuning::simLooksInARow))
      quiet_ = 0;
    const bool isKept = novelty == Heuristic::Distance ||
                        (novelty != Heuristic::Nothing &&
                         simulator_.below(1 + checkpoints_[novelty].size() / 256) == 0 &&
                         (!guessesFail() || (holdsGuards() && simulator_.keepsGuards())));
    if (!isKept && !isNearer)
      return true;
    if (!mark())
      return false;
    if (isNearer)
      nearest = {distance, last_};
    if (!isKept)
      return true;
    std::vector<CheckpointRef>& checkpoints = checkpoints_[novelty];
    checkpoints.push_back(last_);
    if (checkpoints.size() > tuning::simMostCheckpoints)
      checkpoints.erase(checkpoints.begin() + simulator_.below(tuning::simMostCheckpoints));
    return true;
  }

  /// Makes a checkpoint of the state that follows the step just evaluated.
  bool mark() {
    Checkpoint checkpoint{last_, std::exchange(rows_, {}), {}, steps_};
    checkpoint.allRows = last_->allRows + checkpoint.rows.size();
    if (checkpoint.allRows > tuning::simMostRows)
      return false;
    for (const Value latch : system_.latches())
      checkpoint.latches.push_back(evaluator_.get(system_.next(latch)));
    simulator_.spend(
        tuning::simOperationsPerSavedValue *
        (checkpoint.latches.size() + checkpoint.rows.size() * simulator_.inputs.size()));
    last_ = std::make_shared<Checkpoint>(std::move(checkpoint));
    return true;
  }

  void report(uint32_t target) {
    const Checkpoint end{last_, rows_};
    ir::Trace trace = ir::zeroTrace(system_, 0);
    for (const Checkpoint* checkpoint = &end; checkpoint; checkpoint = checkpoint->from.get()) {
      for (const HeldInputs& row : llvm::reverse(checkpoint->rows)) {
        if (trace.inputs.empty() || trace.inputs.back() != row.inputs) {
          trace.inputs.push_back(row.inputs);
          trace.repeats.push_back(0);
        }
        trace.repeats.back() += row.steps;
      }
      trace.initial = checkpoint->latches;
    }
    std::ranges::reverse(trace.inputs);
    std::ranges::reverse(trace.repeats);
    nearest_[target].distance = 0;
    store_.offerLongTrace(target, shorten(system_, system_.targets[target], std::move(trace)),
                          "sim");
  }

  struct Nearest {
    double distance = HUGE_VAL;
    CheckpointRef checkpoint;
  };

  EvidenceStore& store_;
  ir::System& system_;
  Vocabulary vocabulary_;
  RandomSimulator simulator_;
  ir::Evaluator& evaluator_;
  Heuristic heuristic_;
  ir::Hold hold_;
  StepSolver solver_;
  std::vector<Nearest> nearest_;                               ///< By target.
  std::vector<CheckpointRef> checkpoints_[Heuristic::Nothing]; ///< By what was new at them.
  uint32_t holds_ = 0;
  /// Of guesses, in states where the guards still stand.
  uint64_t guardHits_ = 0, guardMisses_ = 0;

  // The episode in progress.
  std::vector<uint32_t> targets_;
  CheckpointRef last_;
  std::vector<HeldInputs> rows_; ///< Since `last_`.
  uint64_t steps_ = 0;
  uint64_t leaps_ = 0; ///< Of this hold. A counter that wraps would leap for ever.
  uint32_t quiet_ = 0; ///< Steps computed since anything happened.
};

class SimulationEngine : public Engine {
public:
  explicit SimulationEngine(EvidenceStore& store) : store_(store) {}

  bool advance() override {
    // With no state, one query decides, unless it has products.
    const bool hasState = !store_.system().latches().empty();
    // It would never run out of runs to try, so with few steps to look at it has a limit on its
    // work.
    if (store_.settings.objective.kind ||
        ((store_.settings.depth || !hasState) && work_ > tuning::simMostBoundedWork) ||
        (!hasState && !store_.theories().nonlinear))
      return false;
    if (!guided_) {
      guided_.emplace(store_);
      breadthFirst_.emplace(store_);
    }
    const uint64_t before = store_.smt.work();
    // With several workers, another goes on with the guided search.
    const uint64_t theirs = store_.settings.sharesTime ? work_ : 0;
    if (store_.smt.seed == 0 &&
        tuning::simWorkPerBreadthFirst * breadthFirstWork_ < work_ + theirs / 2 &&
        breadthFirst_->advance()) {
      breadthFirstWork_ += store_.smt.work() - before + 1;
      work_ += store_.smt.work() - before + 1;
      return true;
    }
    bool goesOn = true;
    for (unsigned episodes = 0; goesOn && episodes < tuning::simEpisodesPerTurn &&
                                store_.smt.work() < before + tuning::simUnitsPerTurn;
         ++episodes)
      goesOn = guided_->advance();
    work_ += store_.smt.work() - before + 1;
    return goesOn;
  }

private:
  EvidenceStore& store_;
  std::optional<GuidedSearch> guided_;
  std::optional<BreadthFirstSearch> breadthFirst_;
  uint64_t work_ = 0, breadthFirstWork_ = 0;
};

} // namespace

std::unique_ptr<Engine> makeSimulation(EvidenceStore& store, Bmc&) {
  return std::make_unique<SimulationEngine>(store);
}

} // namespace lusv::backend
