// Guided simulation, for counterexamples too deep for BMC. It keeps the states at which something
// new was seen, and goes on from them (Ecoffet et al., 2021): at random, or with the inputs held,
// which lets it leap over the stretches where counters only count.
#include "backend/engines/driver.h"
#include "backend/engines/engine.h"
#include "backend/engines/sim/compass.h"
#include "backend/engines/sim/shorten.h"
#include "backend/engines/sim/step_solver.h"
#include "backend/engines/sim/sweep.h"
#include "ir/cone.h"
#include "ir/hold.h"

#include <cmath>

namespace lusv::backend {
namespace {

using ir::Scalar;
using ir::Value;

struct Row {
  std::vector<Scalar> inputs;
  uint64_t steps;
};

/// A state, with the way to it.
struct Place {
  std::shared_ptr<const Place> from; ///< Null for an initial state.
  std::vector<Row> rows;
  std::vector<Scalar> latches;
  uint64_t steps = 0;
  size_t allRows = 0;
};
using PlaceRef = std::shared_ptr<const Place>;

class Explorer {
public:
  explicit Explorer(Board& board)
      : board_(board), system_(board.system()), vocabulary_(system_),
        driver_(system_, vocabulary_, ir::verdictRoots(system_)), evaluator_(driver_.evaluator),
        compass_(system_, vocabulary_), hold_(system_, driver_.roots, evaluator_),
        solver_(board.smt, system_, vocabulary_, driver_), nearest_(system_.targets.size()) {
    hold_.mayLeap = board.smt.uses(Technique::Leaps);
    hold_.onLeap = [this](const ir::Leap&) { quiet_ = 0; };
  }

  /// One outing from a place. Returns false if no target is left.
  bool advance() {
    targets_ = board_.openTargets();
    llvm::erase_if(targets_, [&](uint32_t target) {
      return nearest_[target].distance == 0 || board_.hasLongTrace(target);
    });
    if (targets_.empty())
      return false;
    depart();
    driver_.restyle();
    const bool holds = driver_.below(3) == 0;
    const uint32_t patience =
        holds ? driver_.below(2) * (1 + driver_.below(3)) : 2U << driver_.below(6);
    if (patience == 0)
      driver_.nudge();
    bool isAlive = true;
    for (uint32_t step = quiet_ = 0;
         isAlive && (holds ? step : quiet_) < patience && step < 32 * patience; ++step) {
      const bool isAllowed = driver_.step();
      guardHits_ += isAllowed && steps_ > 0 && driver_.keepsGuards() && holdsGuards() ? 1 : 0;
      isAlive = (isAllowed ? driver_.keepsGuards() || keepGuards()
                           : driver_.below(4) == 0 && solver_.step(false)) &&
                observe(1);
      evaluator_.advance();
    }
    if (isAlive && holds) {
      // Most holds are short, but every length gets the same share of the work.
      constexpr uint64_t longestHold = uint64_t{1} << 50;
      const uint64_t patienceHeld = uint64_t{64} << std::countr_zero(++holds_);
      uint64_t done = 0;
      hold_.run(longestHold, [&](uint64_t step) {
        driver_.spend(evaluator_.costPerStep());
        return driver_.keepsAssumptions() && observe(step + 1 - std::exchange(done, step + 1)) &&
               quiet_ < patienceHeld;
      });
    }
    board_.smt.charge(driver_.takeWork());
    return true;
  }

private:
  static constexpr size_t mostPlaces = 4000, mostRows = 20'000;

  PlaceRef choose() {
    const uint32_t kind = driver_.below(16);
    if (const PlaceRef& nearest = nearest_[targets_[driver_.below(targets_.size())]].place;
        kind < 5 && nearest)
      return kind == 0 && nearest->from ? nearest->from : nearest;
    const std::vector<PlaceRef>& places = places_[driver_.below(std::size(places_))];
    if (kind < 14 && !places.empty())
      return places[places.size() - 1 -
                    driver_.below(kind < 9 ? std::min<size_t>(places.size(), 16) : places.size())];
    Place start;
    for (const Value latch : system_.latches())
      start.latches.push_back(system_.init(latch) ? *system_.constant(system_.init(latch))
                                                  : driver_.draw(system_.type(latch)));
    return std::make_shared<Place>(std::move(start));
  }

  void depart() {
    last_ = choose();
    rows_.clear();
    steps_ = last_->steps;
    for (const auto [latch, value] : llvm::zip(system_.latches(), last_->latches))
      evaluator_.set(latch, value);
    if (!last_->rows.empty())
      driver_.inputs = last_->rows.back().inputs;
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

  bool guessesFail() const { return guardMisses_ > 100 + 3 * guardHits_; }

  /// Takes note of the step just evaluated, which ends this many with the same inputs. Returns
  /// whether to go on.
  bool observe(uint64_t steps) {
    constexpr uint64_t longestRun = uint64_t{1} << 52, looksInARow = 64;
    steps_ += steps;
    if (steps_ > longestRun ||
        (board_.settings.depth && steps_ > uint64_t{*board_.settings.depth} + 1))
      return false;
    if (rows_.empty() || rows_.back().inputs != driver_.inputs)
      rows_.push_back({driver_.inputs, 0});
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
    if (quiet_ > looksInARow && quiet_ % looksInARow != 0)
      return true;
    const Compass::News news = compass_.look(evaluator_);
    driver_.spend(compass_.costPerLook());
    if (driver_.isHuge())
      return false;
    const uint32_t target = targets_[driver_.below(targets_.size())];
    Nearest& nearest = nearest_[target];
    const double distance = compass_.distance(target);
    const bool isNearer = distance < nearest.distance && driver_.keepsGuards();
    if (news == Compass::Distance || (isNearer && rows_.back().steps < looksInARow))
      quiet_ = 0;
    const bool isKept =
        news == Compass::Distance ||
        (news != Compass::Nothing && driver_.below(1 + places_[news].size() / 256) == 0 &&
         (!guessesFail() || (holdsGuards() && driver_.keepsGuards())));
    if (!isKept && !isNearer)
      return true;
    if (!mark())
      return false;
    if (isNearer)
      nearest = {distance, last_};
    if (!isKept)
      return true;
    std::vector<PlaceRef>& places = places_[news];
    places.push_back(last_);
    if (places.size() > mostPlaces)
      places.erase(places.begin() + driver_.below(mostPlaces));
    return true;
  }

  /// Makes a place of the state that follows the step just evaluated.
  bool mark() {
    constexpr uint64_t costPerLatch = 40;
    Place place{last_, std::exchange(rows_, {}), {}, steps_};
    place.allRows = last_->allRows + place.rows.size();
    if (place.allRows > mostRows)
      return false;
    for (const Value latch : system_.latches())
      place.latches.push_back(evaluator_.get(system_.next(latch)));
    driver_.spend(costPerLatch *
                  (place.latches.size() + place.rows.size() * driver_.inputs.size()));
    last_ = std::make_shared<Place>(std::move(place));
    return true;
  }

  void report(uint32_t target) {
    const Place end{last_, rows_};
    ir::Trace trace = ir::zeroTrace(system_, 0);
    for (const Place* place = &end; place; place = place->from.get()) {
      for (const Row& row : llvm::reverse(place->rows)) {
        if (trace.inputs.empty() || trace.inputs.back() != row.inputs) {
          trace.inputs.push_back(row.inputs);
          trace.repeats.push_back(0);
        }
        trace.repeats.back() += row.steps;
      }
      trace.initial = place->latches;
    }
    std::ranges::reverse(trace.inputs);
    std::ranges::reverse(trace.repeats);
    nearest_[target].distance = 0;
    board_.offerLongTrace(target, shorten(system_, system_.targets[target], std::move(trace)),
                          "sim");
  }

  struct Nearest {
    double distance = HUGE_VAL;
    PlaceRef place;
  };

  Board& board_;
  ir::System& system_;
  Vocabulary vocabulary_;
  Driver driver_;
  ir::Evaluator& evaluator_;
  Compass compass_;
  ir::Hold hold_;
  StepSolver solver_;
  std::vector<Nearest> nearest_;                   ///< By target.
  std::vector<PlaceRef> places_[Compass::Nothing]; ///< By what was new at them.
  uint32_t holds_ = 0;
  /// Of guesses, in states where the guards still stand.
  uint64_t guardHits_ = 0, guardMisses_ = 0;

  // The outing in progress.
  std::vector<uint32_t> targets_;
  PlaceRef last_;
  std::vector<Row> rows_; ///< Since `last_`.
  uint64_t steps_ = 0;
  uint32_t quiet_ = 0; ///< Steps computed since anything happened.
};

class Simulation : public Engine {
public:
  explicit Simulation(Board& board) : board_(board) {}

  bool advance() override {
    // It would never run out of runs to try, so under a depth limit it has one on its work too.
    constexpr uint64_t mostBoundedWork = 1'000'000, unitsPerTurn = 2000;
    if (board_.settings.objective.kind || (board_.settings.depth && work_ > mostBoundedWork) ||
        board_.system().latches().empty())
      return false;
    if (!explorer_) {
      explorer_.emplace(board_);
      sweep_.emplace(board_);
    }
    const uint64_t before = board_.smt.work();
    if (4 * sweepWork_ < work_ && sweep_->advance()) {
      sweepWork_ += board_.smt.work() - before + 1;
      work_ += board_.smt.work() - before + 1;
      return true;
    }
    bool goesOn = true;
    for (unsigned outings = 0; goesOn && outings < 16 && board_.smt.work() < before + unitsPerTurn;
         ++outings)
      goesOn = explorer_->advance();
    work_ += board_.smt.work() - before + 1;
    return goesOn;
  }

private:
  Board& board_;
  std::optional<Explorer> explorer_;
  std::optional<Sweep> sweep_;
  uint64_t work_ = 0, sweepWork_ = 0;
};

} // namespace

std::unique_ptr<Engine> makeSimulation(Board& board, Bmc&) {
  return std::make_unique<Simulation>(board);
}

} // namespace lusv::backend
