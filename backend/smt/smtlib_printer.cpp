#include "backend/smt/smtlib_printer.h"

#include "backend/smt/z3/encoder.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::backend {

using ir::Value;

std::string symbolFor(const std::string& prefix, llvm::StringRef name) {
  std::string symbol = prefix + ".";
  for (const char c : name.take_front(60))
    symbol += llvm::isAlnum(c) || c == '.' || c == '~' ? c : '_';
  return symbol;
}

/// Z3 writes two conversions by their names in SMT-LIB 2.7, which older solvers cannot read. No
/// user's symbol can look like these, since each has a prefix.
static std::string withOlderNames(std::string text) {
  for (const auto& [newer, older] :
       {std::pair("(ubv_to_int", "(bv2nat"), {"(_ int_to_bv", "(_ int2bv"}}) {
    llvm::SmallVector<llvm::StringRef> parts;
    llvm::StringRef(text).split(parts, newer);
    text = llvm::join(parts, older);
  }
  return text;
}

struct SmtLibPrinter::Impl {
  z3::context& context;
  const ir::System& system;
  Encoder here{context, system}, there{context, system};

  z3::sort sort(Value value) const { return encodeType(context, system.type(value)); }
};

SmtLibPrinter::SmtLibPrinter(Smt& smt, const ir::System& system)
    : impl_(std::make_unique<Impl>(Impl{smt.z3(), system})) {
  Z3_set_ast_print_mode(smt.z3(), Z3_PRINT_SMTLIB2_COMPLIANT);
}

SmtLibPrinter::~SmtLibPrinter() = default;

void SmtLibPrinter::name(Value variable, const std::string& symbol) {
  impl_->here.bind(variable, impl_->context.constant(symbol.c_str(), impl_->sort(variable)));
}

void SmtLibPrinter::nameOther(Value variable, const std::string& symbol) {
  impl_->there.bind(variable, impl_->context.constant(symbol.c_str(), impl_->sort(variable)));
}

std::string SmtLibPrinter::sort(Value value) const { return impl_->sort(value).to_string(); }

std::string SmtLibPrinter::declareFunctions() const {
  std::string text;
  for (uint32_t i = 0; i < impl_->system.functions().size(); ++i)
    text += impl_->here.function(i).to_string() + "\n";
  return text;
}

std::string SmtLibPrinter::conjunction(llvm::ArrayRef<Value> conjuncts,
                                       llvm::ArrayRef<std::pair<Value, Value>> equations) {
  z3::expr_vector parts(impl_->context);
  for (const Value conjunct : conjuncts)
    parts.push_back(impl_->here(conjunct));
  for (const auto& [other, own] : equations)
    parts.push_back(impl_->there(other) == impl_->here(own));
  return parts.empty()
             ? "true"
             : withOlderNames((parts.size() == 1 ? parts[0] : z3::mk_and(parts)).to_string());
}

} // namespace lusv::backend
