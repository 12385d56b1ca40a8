// A system's values as SMT-LIB 2 text, in the encoding that the checks use.
#pragma once

#include "backend/smt/smt.h"
#include "ir/system.h"

namespace lusv::backend {

/// A symbol that is legal in SMT-LIB, and unique through its prefix, whatever the user's name
/// holds.
std::string symbolFor(const std::string& prefix, llvm::StringRef name);

/// It knows two copies of the variables: this step's, and another's.
class SmtLibPrinter {
public:
  SmtLibPrinter(Smt& smt, const ir::System& system);
  ~SmtLibPrinter();

  /// Each variable needs its symbol before a term that reads it is printed.
  void name(ir::Value variable, const std::string& symbol);
  void nameOther(ir::Value variable, const std::string& symbol);

  std::string sort(ir::Value value) const;
  /// The system's datatypes, and its sorts with the values of them that it names.
  std::string declareTypes() const;
  /// The unknown functions, and then those that have definitions.
  std::string declareFunctions() const;
  /// That the conjuncts hold, and that in each pair the first, over the other copy, equals the
  /// second.
  std::string conjunction(llvm::ArrayRef<ir::Value> conjuncts,
                          llvm::ArrayRef<std::pair<ir::Value, ir::Value>> equations = {});

private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

} // namespace lusv::backend
