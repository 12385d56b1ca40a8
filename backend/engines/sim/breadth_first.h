// A breadth-first search of concrete states, for a system with few inputs. A number takes only the
// constants that it is compared with, so this finds counterexamples and proves nothing.
#pragma once

#include "backend/engines/evidence_store.h"
#include "backend/engines/tied_inputs.h"

#include <llvm/ADT/DenseSet.h>

#include <deque>

namespace lusv::backend {

class BreadthFirstSearch {
public:
  explicit BreadthFirstSearch(EvidenceStore& store);

  /// Takes the steps from a few states. Returns false if it has none left, or does not apply.
  bool advance();

private:
  struct Arrival {
    uint32_t from, choice;
  };

  void chooseInputs();
  void enter(const std::vector<int32_t>& state);
  void take(uint32_t choice);
  void expand(const std::vector<int32_t>& state, uint32_t number);
  void report(uint32_t target, Arrival last);

  EvidenceStore& store_;
  const ir::System& system_;
  ir::Evaluator evaluator_;
  TiedInputs tied_{system_};
  std::vector<ir::Value> chosen_; ///< The other inputs.
  std::vector<int32_t> start_;
  uint64_t evaluations_ = 0;
  std::vector<std::vector<int64_t>> choices_;
  std::vector<uint32_t> targets_;
  std::deque<std::vector<int32_t>> queue_;
  std::vector<Arrival> arrivals_; ///< By state, in the order found.
  llvm::DenseSet<uint64_t> seen_; ///< By hash.
};

} // namespace lusv::backend
