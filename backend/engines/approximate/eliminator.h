// Rewrites a system's terms without binders, over holes.
#pragma once

#include "ir/translate.h"
#include "ir/tuning.h"
#include "passes/folder.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>

#include <map>

namespace lusv::backend {

class Eliminator {
public:
  using Path = std::vector<ir::Value>; ///< An index for each dimension of an array.
  struct TooLarge {};
  /// What a run needs of a formula. It may be weakened where it must hold, and so on.
  enum Need : uint8_t { True, False, Both };

  explicit Eliminator(ir::System& system) : system_(system), fold_(system) {}

  /// The second pass has the indices that the first came across.
  void restart();
  ir::Value ofCase(ir::Value value);
  ir::Value image(ir::Value value, Need need = Both);
  ir::Value read(ir::Value array, const Path& path);
  /// Free indices, which keep their values. Targets share them.
  ir::Value witness(ir::Type type, size_t position);

  llvm::MapVector<ir::Type, std::vector<ir::Value>, std::map<ir::Type, unsigned>> witnesses;
  ir::ValueMap meanings; ///< Of the holes that stand for a term.
  std::vector<ir::Value> axioms;

private:
  ir::Value operation(ir::Value value, Need need);
  std::pair<ir::Value, Path> unstack(ir::Value element) const;
  ir::Value name(ir::Value term);
  ir::Value quantifier(ir::Value value, Need need);

  ir::System& system_;
  passes::Folder fold_;
  const size_t limit_ = system_.size() + tuning::elementsMostValues;
  std::map<std::tuple<ir::Value, Need, ir::Value>, ir::Value> images_;
  std::map<ir::Type, llvm::SetVector<ir::Value>> indices_, found_;
  ir::ValueMap names_, skolems_;
  ir::Value scope_;                  ///< The case of a target that is being rewritten.
  std::map<ir::Type, size_t> taken_; ///< The witnesses that it has used.
};

} // namespace lusv::backend
