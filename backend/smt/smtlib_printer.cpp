#include "backend/smt/smtlib_printer.h"

#include "backend/smt/z3/encoder.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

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

namespace {

/// Writes each after those that it needs.
struct TypeDeclarations {
  Sorts& sorts;
  std::string text{};
  std::set<ir::Type> types{};
  std::set<std::string> values{};

  void add(ir::Type type) {
    if (type.isBasic() || !types.insert(type).second)
      return;
    if (type.isArray()) {
      add(type.index());
      return add(type.element());
    }
    z3::sort sort = sorts(type);
    if (type.isSort()) {
      text += "(declare-sort " + sort.name().str() + " 0)\n";
      return add(ir::Scalar::zero(type));
    }
    for (const ir::Datatype::Constructor& constructor : type.datatype().constructors)
      for (const ir::Datatype::Field& field : constructor.fields)
        add(field.type.value_or(type));
    text += "(declare-datatypes ((" + sort.name().str() + " 0)) ((";
    for (z3::func_decl constructor : sort.constructors()) {
      text += "(" + constructor.name().str();
      for (const z3::func_decl& field : constructor.accessors())
        text += " (" + field.name().str() + " " + field.range().to_string() + ")";
      text += ")";
    }
    text += ")))\n";
  }

  void add(const ir::Scalar& value) {
    if (value.type().isSort() && values.insert(sorts(value).to_string()).second)
      text += sorts(value).decl().to_string() + "\n";
    else if (!value.type().isSort() && value.type().has(ir::Type::Sort))
      for (const ir::Scalar& part : value.parts())
        add(part);
  }
};

} // namespace

struct SmtLibPrinter::Impl {
  Sorts& sorts;
  const ir::System& system;
  z3::context& context = sorts.context;
  Encoder here{sorts, system}, there{sorts, system};

  z3::sort sort(Value value) const { return sorts(system.type(value)); }
};

SmtLibPrinter::SmtLibPrinter(Smt& smt, const ir::System& system)
    : impl_(std::make_unique<Impl>(Impl{smt.sorts(), system})) {
  impl_->here.isForText = impl_->there.isForText = true;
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

std::string SmtLibPrinter::declareTypes() const {
  const ir::System& system = impl_->system;
  TypeDeclarations declarations{impl_->sorts};
  for (const ir::Function& function : system.functions())
    for (const ir::Type type :
         llvm::concat<const ir::Type>(function.parameters, llvm::ArrayRef(function.result)))
      declarations.add(type);
  for (uint32_t id = 0; id < system.size(); ++id) {
    declarations.add(system.type({id}));
    if (const ir::Scalar* constant = system.constant({id}))
      declarations.add(*constant);
  }
  return declarations.text;
}

std::string SmtLibPrinter::declareFunctions() const {
  std::string text, heads, bodies;
  for (uint32_t i = 0; i < impl_->system.functions().size(); ++i) {
    const z3::func_decl function = impl_->here.function(i);
    if (!impl_->system.definition(i)) {
      text += function.to_string() + "\n";
      continue;
    }
    const auto [parameters, body] = impl_->here.definition(i);
    heads += "\n  (" + function.name().str() + " (";
    for (const z3::expr& parameter : parameters)
      heads += "(" + parameter.to_string() + " " + parameter.get_sort().to_string() + ")";
    heads += ") " + function.range().to_string() + ")";
    bodies += "\n  " + withOlderNames(body.to_string());
  }
  return heads.empty() ? text : text + "(define-funs-rec (" + heads + ") (" + bodies + "))\n";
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
