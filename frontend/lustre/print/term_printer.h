// Writes IR terms as the user would, over the user's names.
#pragma once

#include "frontend/lustre/print/infix.h"
#include "ir/translate.h"

namespace lusv::lustre {

/// Workers see no wires, so this knows each stream by the term that it stands for.
class TermPrinter {
public:
  /// It adds values to the system.
  explicit TermPrinter(ir::System& system);

  /// In Lustre, true at every step. With `ofNextState`, a lemma over latches alone is said of their
  /// next values.
  std::string lemma(ir::Value formula, bool ofNextState);
  /// A set of next states, said of the step that leads to them.
  std::string trap(ir::Value states);
  /// In InToHyLo. Of streams that are the same term, those in `preferred` give the name.
  std::string modalFormula(ir::Value formula, llvm::ArrayRef<ir::Value> preferred);

private:
  ir::Value named(ir::Value term, ir::ValueMap& images);

  Printed print(ir::Value value);
  Printed compound(ir::Value value);
  Printed operation(ir::Value value);
  Printed latch(ir::Value value);
  Printed star(ir::Value value, bool isNegated);
  std::optional<Printed> enumerators(ir::Value comparison, bool isNegated) const;

  ir::System& system_;
  ir::ValueMap terms_, names_;  ///< From a wire to its term, and back.
  std::vector<ir::Value> open_; ///< The latches being printed.
  size_t budget_ = 0;
  uint32_t binders_ = 0; ///< Around the part that is being printed.
  bool isModal_ = false, isTrap_ = false;
};

} // namespace lusv::lustre
