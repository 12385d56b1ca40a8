// Questions that follow resolved names from one declaration to the next.
#include "frontend/lustre/resolve/resolve.h"

namespace lusv::lustre {

BuiltIn Resolution::builtIn(const Expr& callee) const {
  const DeclId id = of(callee);
  return id != noDecl && declarations[id].kind == Declaration::BuiltIn
             ? static_cast<BuiltIn>(declarations[id].position)
             : BuiltIn::None;
}

const Declaration* Resolution::constructor(const Expr& expr) const {
  const DeclId id = of(expr);
  return id != noDecl && declarations[id].kind == Declaration::Constructor ? &declarations[id]
                                                                           : nullptr;
}

llvm::ArrayRef<StaticKind> Resolution::statics(const Expr& callee) const {
  const Node* node = this->callee(callee);
  return node ? llvm::ArrayRef(node->statics) : staticsOf(builtIn(callee));
}

bool Resolution::isIndirect(const Expr& call) const {
  const Node* node = callee(call);
  return call.kind == Expr::Apply || builtIn(call) != BuiltIn::None ||
         (node && (node->alias || node->isParameter));
}

const Node* Resolution::target(const Expr& callee) const {
  const Node* node = this->callee(callee);
  while (node && node->alias)
    node = this->callee(*node->alias);
  return node;
}

const Expr* Resolution::defaultOf(const TypeExpr& record, size_t field) const {
  const TypeExpr* type = &record;
  while (type && type->kind == TypeExpr::Named) {
    const TypeDeclaration* declaration =
        of(*type) == noDecl ? nullptr : declarations[of(*type)].type;
    type = declaration ? declaration->type : nullptr;
  }
  return type && field < type->defaults.size() ? type->defaults[field] : nullptr;
}

} // namespace lusv::lustre
