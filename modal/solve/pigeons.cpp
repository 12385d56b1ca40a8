#include "modal/solve/pigeons.h"

#include "modal/solve/tuning.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::modal {
namespace {

using Lit = Sat::Lit;
constexpr uint32_t nobody = UINT32_MAX;
constexpr Literal falsity = FormulaGraph::truth ^ 1;

/// A pigeon is a disjunction that must hold, and its places are its open parts. The places of one
/// hole belong to different pigeons, and exclude each other.
class Loft {
public:
  explicit Loft(Sat& sat) : sat_(sat) {
    for (const Lit whole : sat.assigned()) {
      llvm::SmallVector<Lit> open(sat.choice(whole));
      llvm::erase_if(open, [&](Lit each) { return sat.isTrue(each ^ 1); });
      if (open.size() < 3 || llvm::any_of(open, [&](Lit each) { return sat.isTrue(each); }) ||
          places_.size() + open.size() > tuning::pigeonsMostPlaces)
        continue;
      pigeons_.emplace_back();
      for (const Lit lit : open) {
        pigeons_.back().push_back(places_.size());
        places_.push_back({lit, static_cast<uint32_t>(pigeons_.size() - 1)});
      }
    }
    findHoles();
  }

  /// By pigeon and hole, the places of some pigeons that have one hole too few. Else it is empty.
  std::vector<std::vector<Literal>> crowd() {
    for (uint32_t pigeon = 0; pigeon < pigeons_.size(); ++pigeon) {
      tried_.clear();
      if (settle(pigeon))
        continue;
      std::vector<std::vector<Literal>> table;
      for (size_t row = 0; row <= tried_.size(); ++row) {
        table.emplace_back(tried_.size(), falsity);
        for (const uint32_t place : pigeons_[row < tried_.size() ? owners_[tried_[row]] : pigeon])
          table.back()[llvm::find(tried_, places_[place].hole) - tried_.begin()] =
              sat_.meaning(places_[place].lit);
      }
      return table;
    }
    return {};
  }

private:
  struct Place {
    Lit lit;
    uint32_t pigeon, hole = nobody;
  };

  void findHoles() {
    llvm::DenseMap<Lit, llvm::SmallVector<uint32_t, 1>> byLit;
    for (const auto [i, place] : llvm::enumerate(places_))
      byLit[place.lit].push_back(i);
    std::vector<llvm::BitVector> excludes(places_.size(), llvm::BitVector(places_.size()));
    for (const auto [i, place] : llvm::enumerate(places_))
      for (const Lit implied : sat_.probe(place.lit))
        for (const uint32_t other : byLit.lookup(implied ^ 1))
          excludes[i][other] = places_[other].pigeon != place.pigeon;
    for (uint32_t first = 0; first < places_.size(); ++first) {
      if (places_[first].hole != nobody)
        continue;
      std::vector<uint32_t> hole{first};
      for (const uint32_t other : excludes[first].set_bits())
        if (places_[other].hole == nobody && llvm::all_of(hole, [&](uint32_t each) {
              return excludes[each][other] && excludes[other][each];
            }))
          hole.push_back(other);
      for (const uint32_t place : hole)
        places_[place].hole = owners_.size();
      owners_.push_back(nobody);
    }
  }

  /// Finds it a hole, and moves other pigeons if it must.
  bool settle(uint32_t pigeon) {
    for (const uint32_t place : pigeons_[pigeon]) {
      const uint32_t hole = places_[place].hole;
      if (tried_.insert(hole) && (owners_[hole] == nobody || settle(owners_[hole]))) {
        owners_[hole] = pigeon;
        return true;
      }
    }
    return false;
  }

  Sat& sat_;
  std::vector<Place> places_;
  std::vector<std::vector<uint32_t>> pigeons_;
  std::vector<uint32_t> owners_; ///< By hole.
  llvm::SetVector<uint32_t> tried_;
};

/// Cook's proof (1976), by new formulas: drop the last pigeon and the last hole, and whoever sat in
/// that hole takes the place of that pigeon. Only its first steps speak of the assumptions.
class Refutation {
public:
  Refutation(llvm::ArrayRef<std::vector<Literal>> claims, llvm::ArrayRef<Literal> assumptions,
             ProofLog& log)
      : log_(log) {
    const Literal assumed = log.conjunction(assumptions);
    Seating seating = empty(claims.size() - 1);
    for (const std::vector<Literal>& own : claims) {
      std::vector<Literal> sits;
      for (const auto [claim, isTaken] : llvm::zip(own, seating.back().taken)) {
        sits.push_back(log.conjunction({claim, isTaken ^ 1}));
        log.step('l', {assumed ^ 1, claim ^ 1, sits.back()});
      }
      log.step('l', {assumed ^ 1, seat(std::move(sits), seating).isSeated});
    }
    while (seating.size() > 2)
      seating = withoutLast(seating);
    log.step('l', assumed ^ 1);
  }

private:
  /// By hole: that it sits there, and that it or a pigeon before it does. The lemmas show that it
  /// sits in none that those before it have taken.
  struct Pigeon {
    std::vector<Literal> sits, taken;
    Literal isSeated;
  };
  /// The first stands for no pigeon.
  using Seating = std::vector<Pigeon>;

  static Seating empty(size_t holes) { return {{{}, std::vector(holes, falsity), falsity}}; }

  Literal any(llvm::ArrayRef<Literal> parts) {
    return log_.conjunction(llvm::map_to_vector(parts, [](Literal each) { return each ^ 1; })) ^ 1;
  }

  const Pigeon& seat(std::vector<Literal> sits, Seating& seating) {
    Pigeon pigeon{std::move(sits), seating.back().taken, 0};
    for (const auto [own, isTaken] : llvm::zip(pigeon.sits, pigeon.taken))
      isTaken = any({own, isTaken});
    pigeon.isSeated = any(pigeon.sits);
    return seating.emplace_back(std::move(pigeon));
  }

  Seating withoutLast(const Seating& old) {
    const Pigeon& last = old.back();
    const size_t holes = last.sits.size() - 1;
    // Short cuts, which keep the checker's propagation out of the earlier seatings.
    for (const Pigeon& was : llvm::reverse(llvm::ArrayRef(old).drop_front().drop_back()))
      for (const auto [sits, isTaken] : llvm::zip(last.sits, was.taken))
        log_.step('l', {sits ^ 1, isTaken ^ 1});
    Seating seating = empty(holes);
    for (const Pigeon& was : llvm::ArrayRef(old).drop_front().drop_back()) {
      std::vector<Literal> sits(holes);
      for (size_t hole = 0; hole < holes; ++hole)
        sits[hole] = any({was.sits[hole], log_.conjunction({was.sits.back(), last.sits[hole]})});
      const Pigeon& now = seat(std::move(sits), seating);
      for (size_t hole = 0; hole < holes; ++hole) {
        const Literal wasTaken = seating.end()[-2].taken[hole];
        log_.step('l', {now.sits[hole] ^ 1, wasTaken ^ 1, was.sits[hole]});
        log_.step('l', {now.sits[hole] ^ 1, wasTaken ^ 1});
        for (const Literal moved : {was.taken.back(), last.sits[hole]})
          log_.step('l', {now.taken[hole] ^ 1, was.taken[hole], moved});
      }
      log_.step('l', {was.isSeated ^ 1, last.isSeated ^ 1, now.isSeated});
    }
    return seating;
  }

  ProofLog& log_;
};

} // namespace

bool hasTooManyPigeons(Sat& sat, llvm::ArrayRef<Lit> assumptions, ProofLog* log) {
  const std::vector<std::vector<Literal>> crowd = Loft(sat).crowd();
  if (crowd.empty())
    return false;
  if (log)
    const Refutation proof(
        crowd, llvm::map_to_vector(assumptions, [&](Lit each) { return sat.meaning(each); }), *log);
  return true;
}

} // namespace lusv::modal
