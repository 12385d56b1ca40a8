// A system with no quantifiers that stands for one with arrays or quantifiers. Evidence about it is
// only a guess about the other, and is checked there.
#pragma once

#include "ir/translate.h"

namespace lusv::backend {

struct Approximation {
  ir::System system;     ///< With the same targets and functions, which have no definitions here.
  ir::ValueMap images{}; ///< Of the other's inputs and latches.
  /// For each input and latch, a term of the other system. A hole in it stands for any value. With
  /// no meanings, only traces count.
  ir::ValueMap meanings{};
  std::vector<ir::ValueMap> instances{}; ///< As in the evidence store.
};

/// Adds runs. Of each array in memory it keeps the elements at a free index, so that a lemma about
/// those holds of all. A quantifier gives way to a witness, or to its instances at the indices that
/// are read. Nothing if that is too large.
std::optional<Approximation> atFreeIndices(ir::System& whole);

/// Each unknown size that bounds a quantifier is small, each free set has few members, and the
/// quantifiers over those are written out. Nothing if there is no such quantifier.
std::optional<Approximation> atSmallSizes(ir::System& whole);

} // namespace lusv::backend
