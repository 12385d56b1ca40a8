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
void prove(std::vector<std::vector<Literal>> places, llvm::ArrayRef<Literal> assumptions,
           ProofLog& log) {
  const auto any = [&](llvm::ArrayRef<Literal> parts) {
    return log.conjunction(llvm::map_to_vector(parts, [](Literal each) { return each ^ 1; })) ^ 1;
  };
  const Literal assumed = log.conjunction(assumptions);
  // From here on, a pigeon sits in a hole if it is the first to claim it.
  for (size_t hole = 0; hole + 1 < places.size(); ++hole) {
    std::vector<Literal> claims{0};
    for (std::vector<Literal>& own : places) {
      const Literal claim = claims[0] = own[hole];
      own[hole] = log.conjunction(claims);
      log.step('l', {assumed ^ 1, claim ^ 1, own[hole]});
      claims.push_back(claim ^ 1);
    }
  }
  std::vector<Literal> seated;
  for (const std::vector<Literal>& own : places)
    log.step('l', {assumed ^ 1, seated.emplace_back(any(own))});

  for (size_t last = places.size() - 1; last > 0; --last) {
    std::vector<std::vector<Literal>> next(last);
    for (size_t pigeon = 0; pigeon < last; ++pigeon) {
      for (size_t hole = 0; hole + 1 < last; ++hole) {
        const Literal stays = places[pigeon][hole];
        const Literal sits = next[pigeon].emplace_back(
            any({stays, log.conjunction({places[pigeon][last - 1], places[last][hole]})}));
        for (size_t other = 0; other < pigeon; ++other) {
          const std::array apart{sits ^ 1, next[other][hole] ^ 1, stays};
          log.step('l', apart);
          log.step('l', llvm::ArrayRef(apart).drop_back());
          log.step('d', apart);
        }
      }
      const Literal before = std::exchange(seated[pigeon], any(next[pigeon]));
      log.step('l', {before ^ 1, seated[last] ^ 1, seated[pigeon]});
    }
    places = std::move(next);
  }
  log.step('l', assumed ^ 1);
}

} // namespace

bool hasTooManyPigeons(Sat& sat, llvm::ArrayRef<Lit> assumptions, ProofLog* log) {
  std::vector<std::vector<Literal>> crowd = Loft(sat).crowd();
  if (crowd.empty() || crowd.size() > tuning::pigeonsMostProved)
    return false;
  if (log)
    prove(std::move(crowd),
          llvm::map_to_vector(assumptions, [&](Lit each) { return sat.meaning(each); }), *log);
  return true;
}

} // namespace lusv::modal
