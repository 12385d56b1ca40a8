#include "frontend/lustre/resolve/resolve.h"

#include "frontend/lustre/resolve/order.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::lustre {
namespace {

using Table = llvm::DenseMap<llvm::StringRef, DeclId>;

struct Scope {
  explicit Scope(const Scope* parent = nullptr)
      : parent(parent), contract(parent ? parent->contract : nullptr) {}

  const Scope* parent;
  Table values, types, nodes;
  const Contract* contract; ///< Whose modes can be named here.
};

class Resolver {
public:
  Resolver(const Ast& ast, Reporter& reporter) : ast_(ast), reporter_(reporter) {
    result_.ofNames.resize(ast.nameCount, noDecl);
    result_.ofExprs.resize(ast.exprCount, noDecl);
    result_.ofTypes.resize(ast.typeExprCount, noDecl);
  }

  Resolution run() {
    result_.hasSets = ast_.hasSetSyntax;
    declareGlobals();
    for (const DeclId id : own_) {
      current_ = id;
      const Declaration declared = result_[id];
      if (declared.node)
        node(*declared.node);
      else if (declared.variable)
        variable(*declared.variable, globals_);
      else
        typeDeclaration(*declared.type);
    }
    orderDeclarations(own_, references_, result_, reporter_);
    return std::move(result_);
  }

private:
  /// Several variables can share one written type, so a name may come here more than once.
  DeclId declare(Table& table, Declaration declaration, DeclId& id) {
    const Name name = declaration.name;
    if (id == noDecl) {
      id = result_.declarations.size();
      result_.declarations.push_back(declaration);
    }
    if (const auto [entry, isNew] = table.try_emplace(name.text, id); !isNew)
      reportDuplicate(name, result_[entry->second].name);
    return id;
  }
  DeclId declare(Table& table, Declaration declaration) {
    return declare(table, declaration, result_.ofNames[declaration.name.id]);
  }
  DeclId declare(Scope& scope, const Variable& each, Declaration::Kind kind) {
    return declare(scope.values, {.kind = kind, .name = each.name, .variable = &each});
  }

  void reportDuplicate(const Name& name, const Name& earlier) const {
    reporter_.diagnostics.error(name.at, "'" + name.text + "' is declared twice");
    reporter_.diagnostics.attachNote(earlier.at, "the other declaration is here");
  }

  void declareGlobals() {
    for (const TypeExpr* written : ast_.enums)
      for (const auto [number, name] : llvm::enumerate(written->names))
        declare(globals_.values, {.kind = Declaration::Enumerator,
                                  .position = static_cast<uint32_t>(number),
                                  .name = name,
                                  .enumeration = written});
    for (const Node& each : ast_.nodes)
      own_.push_back(declare(each.kind == Node::ContractNode ? contracts_ : nodes_,
                             {.kind = Declaration::Node, .name = each.name, .node = &each}));
    for (const TypeDeclaration& each : ast_.types)
      own_.push_back(
          declare(globals_.types, {.kind = Declaration::Type, .name = each.name, .type = &each}));
    for (const TypeDeclaration& each : ast_.types)
      if (each.type && each.type->kind == TypeExpr::Data)
        for (const auto [number, name] : llvm::enumerate(each.type->names))
          declare(globals_.values, {.kind = Declaration::Constructor,
                                    .position = static_cast<uint32_t>(number),
                                    .name = name,
                                    .type = &each});
    for (const Variable& each : ast_.constants)
      own_.push_back(declare(globals_, each, Declaration::Constant));
    lastGlobal_ = result_.declarations.size();
    result_.declarations.push_back({Declaration::Broken});
    for (const Name& name : ast_.broken)
      for (Table* table : {&globals_.values, &globals_.types, &nodes_, &contracts_})
        table->try_emplace(name.text, lastGlobal_);
    for (uint32_t i = 1; i < std::size(builtInNames); ++i) {
      builtIns_[builtInNames[i]] = result_.declarations.size();
      result_.declarations.push_back({.kind = Declaration::BuiltIn, .position = i});
    }
  }

  static DeclId find(llvm::StringRef name, const Scope& scope, Table Scope::* table) {
    for (const Scope* each = &scope; each; each = each->parent)
      if (const auto found = (each->*table).find(name); found != (each->*table).end())
        return found->second;
    return noDecl;
  }

  DeclId use(DeclId id, const ir::Span& at, bool isCall = false) {
    if (result_[id].kind == Declaration::Constructor) {
      use(result_.of(result_[id].type->name), at);
      return id;
    }
    result_.declarations[id].isUsed |= id != current_;
    if (id < lastGlobal_ && result_[id].kind != Declaration::Enumerator)
      references_[current_].emplace_back(id, at, isCall && isInBody_);
    return id;
  }

  static std::string nearest(llvm::StringRef name, const Scope& scope, Table Scope::* table,
                             std::vector<std::string> known = {}) {
    for (const Scope* each = &scope; each; each = each->parent)
      for (const llvm::StringRef key : (each->*table).keys())
        known.push_back(key.str());
    llvm::sort(known);
    return ir::didYouMean(name, known);
  }

  DeclId value(llvm::StringRef name, const ir::Span& at, const Scope& scope) {
    if (const DeclId id = find(name, scope, &Scope::values); id != noDecl)
      return use(id, at);
    reporter_.diagnostics.error(at, "unknown name '" + name + "'" +
                                        (nodes_.contains(name)
                                             ? "; a call of that node needs parentheses"
                                             : nearest(name, scope, &Scope::values)));
    return noDecl;
  }

  /// A constructor or an enumerator.
  DeclId labelNamed(llvm::StringRef name) const {
    const DeclId id = globals_.values.lookup_or(name, noDecl);
    return id != noDecl && result_[id].kind != Declaration::Constant ? id : noDecl;
  }

  /// In a pattern, or before `?`.
  void label(const Expr& expr) {
    const DeclId id = labelNamed(expr.text);
    if (id == noDecl)
      reporter_.diagnostics.error(expr.at, "unknown constructor '" + expr.text + "'" +
                                               nearest(expr.text, globals_, &Scope::values));
    result_.ofExprs[expr.id] = id == noDecl ? lastGlobal_ : use(id, expr.at);
  }

  void pattern(const Expr& expr, Scope& scope) {
    const Nesting nesting(depth_, reporter_, expr.at);
    if (!expr.operands.empty() || labelNamed(expr.text) != noDecl)
      label(expr);
    else if (expr.text != "_")
      declare(scope.values, {.kind = Declaration::Bound, .name = expr.names[0]});
    for (const Expr* field : expr.operands)
      pattern(*field, scope);
  }

  void callee(const Expr& call, const Table& table) {
    const bool isImport = &table == &contracts_;
    const bool isCall = !isImport && call.kind == Expr::Call;
    if (table.contains(call.text))
      result_.ofExprs[call.id] = use(table.at(call.text), call.at, isCall);
    else if (isCall && labelNamed(call.text) != noDecl)
      result_.ofExprs[call.id] = use(labelNamed(call.text), call.at);
    else if (!isImport && builtIns_.contains(call.text))
      result_.ofExprs[call.id] = builtIns_.at(call.text);
    else if (!isCall || call.text != "floor" || call.operands.size() != 1) {
      Scope known;
      known.values = table;
      reporter_.diagnostics.error(call.at,
                                  llvm::Twine(isImport ? "unknown contract '" : "unknown node '") +
                                      call.text + "'" + nearest(call.text, known, &Scope::values));
      result_.ofExprs[call.id] = lastGlobal_;
    }
  }

  /// A call's node, an Instance, an Operation, or a name that is given as a node.
  void instance(const Expr& expr, const Scope& scope) {
    const Nesting nesting(depth_, reporter_, expr.at);
    if (expr.kind == Expr::Operation)
      return expression(expr, scope);
    if (const DeclId id = find(expr.text, scope, &Scope::nodes); id != noDecl)
      result_.ofExprs[expr.id] = id;
    else
      callee(expr, nodes_);
    const Node* node = result_.callee(expr);
    const llvm::ArrayRef<StaticKind> kinds = result_.statics(expr);
    bool isSound = kinds.size() == expr.statics().size();
    if (!isSound && result_.of(expr) != lastGlobal_ && (!node || node->hasSignature))
      reporter_.diagnostics.error(
          expr.at, "'" + expr.text + "' takes " + llvm::Twine(kinds.size()) +
                       " static argument(s) in '<< >>', not " + llvm::Twine(expr.statics().size()));
    for (const auto [kind, argument] : llvm::zip(kinds, expr.statics()))
      isSound = isSound && staticArgument(kind, *argument, scope);
    if (!isSound)
      result_.ofExprs[expr.id] = lastGlobal_;
  }

  /// Returns false if it cannot be of that kind.
  bool staticArgument(StaticKind kind, const Expr& argument, const Scope& scope) {
    const Expr* value = argument.operands.empty() ? nullptr : &argument[0];
    const bool isNode = value && (value->kind == Expr::Instance || value->kind == Expr::Operation);
    if (kind == StaticKind::Type && !argument.types.empty()) {
      type(*argument.types[0], scope);
    } else if (kind == StaticKind::Constant && value && !isNode) {
      expression(*value, scope);
    } else if (kind == StaticKind::Node && value && (isNode || value->kind == Expr::Variable)) {
      instance(*value, scope);
    } else {
      constexpr const char* kinds[] = {"a constant", "a type", "a node or an operator"};
      reporter_.diagnostics.error(argument.at, llvm::Twine("this static argument must be ") +
                                                   kinds[static_cast<int>(kind)]);
      return false;
    }
    return true;
  }

  /// JKind lets a variable be declared under a name such as `a[0].f`.
  bool resolveAsOneName(const Expr& expr, const Scope& scope) {
    llvm::SmallVector<const Expr*> selections;
    const Expr* base = &expr;
    for (; base->kind != Expr::Variable; base = base->operands[0]) {
      if (base->kind != Expr::Field &&
          (base->kind != Expr::Index || (*base)[1].kind != Expr::Integer))
        return false;
      selections.push_back(base);
    }
    if (find(base->text, scope, &Scope::values) != noDecl)
      return false;
    std::string name = base->text.str();
    for (const Expr* each : llvm::reverse(selections))
      name +=
          each->kind == Expr::Field ? "." + each->text.str() : "[" + (*each)[1].text.str() + "]";
    const DeclId id = find(name, scope, &Scope::values);
    if (id != noDecl)
      result_.ofExprs[expr.id] = use(id, base->at);
    return id != noDecl;
  }

  void mode(const Expr& expr, const Contract* contract) {
    if (!contract)
      return reporter_.diagnostics.error(expr.at, "a mode can be named only in a contract");
    llvm::SmallVector<llvm::StringRef> steps;
    expr.text.split(steps, "::", -1, false);
    ModePath path;
    for (const llvm::StringRef step : llvm::drop_end(steps)) {
      // A contract's second import of `c` is `c~1`.
      const Contract* outer = std::exchange(contract, nullptr);
      llvm::StringMap<unsigned> seen;
      for (uint32_t i = 0; outer && i < outer->imports.size(); ++i) {
        const llvm::StringRef name = outer->imports[i].call->text;
        const unsigned earlier = seen[name]++;
        if (step != name.str() + (earlier ? "~" + std::to_string(earlier) : ""))
          continue;
        const Node* imported =
            contracts_.contains(name) ? result_[contracts_.at(name)].node : nullptr;
        if (!imported || !imported->contract)
          return;
        contract = &*imported->contract;
        path.push_back(i);
      }
    }
    for (uint32_t i = 0; contract && i < contract->modes.size(); ++i) {
      if (contract->modes[i].name.text == steps.back()) {
        path.push_back(i);
        result_.modes[&expr] = path;
        return;
      }
    }
    reporter_.diagnostics.error(expr.at, "unknown mode '" + expr.text + "'");
  }

  void expression(const Expr& expr, const Scope& scope) {
    const Nesting nesting(depth_, reporter_, expr.at);
    reporter_.cancellation.poll();
    if (expr.kind == Expr::Variable || expr.kind == Expr::Last) {
      result_.ofExprs[expr.id] = value(expr.text, expr.at, scope);
    } else if (expr.kind == Expr::Mode) {
      mode(expr, scope.contract);
    } else if (expr.kind == Expr::Forall || expr.kind == Expr::Exists) {
      std::deque<Scope> inner{Scope(&scope)};
      for (const auto [name, written] : llvm::zip(expr.names, expr.types)) {
        type(*written, inner.back());
        inner.emplace_back(&inner.back());
        declare(inner.back().values, {.kind = Declaration::Bound, .name = name});
      }
      expression(expr[0], inner.back());
    } else if (expr.kind == Expr::Match) {
      expression(expr[0], scope);
      for (size_t i = 1; i < expr.operands.size(); i += 2) {
        Scope inner(&scope);
        pattern(expr[i], inner);
        expression(expr[i + 1], inner);
      }
    } else if (expr.kind == Expr::Record && !expr.whole.text().ends_with("}") &&
               labelNamed(expr.text) != noDecl) {
      label(expr);
      for (const TypeExpr* written : expr.types[0]->parts)
        type(*written, scope);
    } else if (expr.kind == Expr::Operation) {
      Scope inner(&scope);
      for (const Name& name : expr.names)
        declare(inner.values, {.kind = Declaration::Bound, .name = name});
      expression(expr[0], inner);
    } else if (expr.kind == Expr::Instance) {
      reporter_.diagnostics.error(expr.at,
                                  "static arguments must be followed by a call's arguments");
    } else if (expr.kind == Expr::Apply) {
      instance(expr[0], scope);
      for (const Expr* argument : expr.arguments())
        expression(*argument, scope);
    } else if ((expr.kind != Expr::Field && expr.kind != Expr::Index) ||
               !resolveAsOneName(expr, scope)) {
      if (expr.kind == Expr::Call)
        instance(expr, scope);
      if (expr.kind == Expr::Test)
        label(expr);
      parts(expr, scope);
    }
  }

  void parts(const Expr& expr, const Scope& scope) {
    for (const TypeExpr* written : expr.types)
      type(*written, scope);
    for (const auto [i, operand] : llvm::enumerate(expr.operands)) {
      // Only a type can tell whether the `f` of `r[f := v]` is a field, so it may stay unknown.
      const bool isName = expr.kind == Expr::Update && operand->kind == Expr::Variable;
      const DeclId named = isName ? find(operand->text, scope, &Scope::values) : noDecl;
      if (isName && i == 1) {
        result_.ofExprs[operand->id] = named;
        if (named != noDecl && result_[named].kind == Declaration::Constructor)
          use(named, operand->at);
      } else if (isName && i == 0 && named == noDecl && operand->text == "map") {
        result_.ofExprs[operand->id] = builtIns_.at("map");
        result_.hasSets = true;
      } else {
        expression(*operand, scope);
      }
    }
  }

  void namedType(const TypeExpr& written, const Scope& scope) {
    const llvm::StringRef name = written.name.text;
    if (const DeclId id = find(name, scope, &Scope::types); id != noDecl) {
      result_.ofTypes[written.id] = use(id, written.at);
    } else if (name == "set" || name == "map") {
      result_.hasSets = true;
    } else if (name != "bool" && name != "int" && name != "real" && !machineType(written)) {
      result_.ofTypes[written.id] = lastGlobal_;
      reporter_.diagnostics.error(written.at,
                                  "unknown type '" + name.str() + "'" +
                                      nearest(name, scope, &Scope::types, {"bool", "int", "real"}));
    }
  }

  /// A size or bound sees what is declared before it. A condition also sees the rest of its scope,
  /// so with `later` it waits there.
  void type(const TypeExpr& written, const Scope& scope,
            std::vector<const TypeExpr*>* later = nullptr) {
    const Nesting nesting(depth_, reporter_, written.at);
    for (const TypeExpr* part : written.parts)
      type(*part, scope, later);
    for (const Expr* value : written.defaults)
      if (value)
        expression(*value, scope);
    if (written.kind == TypeExpr::Named)
      namedType(written, scope);
    else if (written.kind == TypeExpr::Refinement)
      later ? later->push_back(&written) : condition(written, scope);
    else
      for (const Expr* expr : {written.first, written.second})
        if (expr)
          expression(*expr, scope);
  }

  void condition(const TypeExpr& refinement, const Scope& scope) {
    Scope inner(&scope);
    declare(inner.values, {.kind = Declaration::Bound, .name = refinement.name},
            result_.ofTypes[refinement.id]);
    expression(*refinement.first, inner);
  }

  void variable(const Variable& each, const Scope& scope) {
    if (each.type)
      type(*each.type, scope);
    if (each.value)
      expression(*each.value, scope);
  }

  void typeDeclaration(const TypeDeclaration& declaration) {
    Scope scope{&globals_};
    for (const Name& name : declaration.parameters)
      declare(scope.types, {.kind = Declaration::TypeParameter, .name = name});
    if (declaration.type)
      type(*declaration.type, scope);
  }

  /// Declares the variables of one scope. A constant that is not a parameter is seen by all.
  void variables(llvm::ArrayRef<std::pair<const Variable*, Declaration::Kind>> all, Scope& scope) {
    for (const auto& [each, kind] : all)
      if (kind == Declaration::Constant)
        declare(scope, *each, kind);
    std::vector<const TypeExpr*> later;
    for (const auto& [each, kind] : all) {
      if (kind == Declaration::Constant)
        continue;
      type(*each->type, scope, &later);
      declare(scope, *each, kind);
    }
    for (const auto& [each, kind] : all)
      if (kind == Declaration::Constant)
        variable(*each, scope);
    for (const TypeExpr* refinement : later)
      condition(*refinement, scope);
    for (const Variable* each : llvm::make_first_range(all))
      if (each->clock)
        expression(*each->clock, scope);
  }

  void profile(const Node& node, Scope& scope) {
    llvm::SmallVector<std::pair<const Variable*, Declaration::Kind>> all;
    for (const Variable& each : node.inputs)
      all.emplace_back(&each, Declaration::Input);
    for (const Variable& each : node.outputs)
      all.emplace_back(&each,
                       node.kind == Node::ContractNode ? Declaration::Input : Declaration::Defined);
    variables(all, scope);
  }

  void node(const Node& node) {
    if (node.isBroken && !node.hasSignature)
      return;
    Scope interface{&globals_};
    for (const Name& name : node.typeParameters)
      declare(interface.types, {.kind = Declaration::TypeParameter, .name = name});
    for (const Variable& each : node.constantParameters)
      variables({{&each, Declaration::Input}}, interface);
    for (const Node& each : node.nodeParameters) {
      Scope own{&interface};
      profile(each, own);
      declare(interface.nodes, {.kind = Declaration::Node, .name = each.name, .node = &each});
    }
    profile(node, interface);
    if (node.alias)
      instance(*node.alias, interface);

    llvm::SmallVector<std::pair<const Variable*, Declaration::Kind>> all;
    for (const Variable& each : node.locals) {
      all.emplace_back(&each, each.isConstant ? Declaration::Constant : Declaration::Defined);
      if (const auto other = interface.values.find(each.name.text); other != interface.values.end())
        reportDuplicate(each.name, result_[other->second].name);
    }
    Scope body{&interface};
    variables(all, body);
    isInBody_ = true;
    statements(node.body, body);
    isInBody_ = false;
    if (!node.contract)
      return;
    contract(*node.contract, interface);
    for (const Variable& each : node.outputs)
      interface.values.erase(each.name.text);
    for (const Expr* measure : node.contract->measure)
      expression(*measure, interface);
  }

  void contract(const Contract& contract, const Scope& outer) {
    Scope scope(&outer);
    scope.contract = &contract;
    llvm::SmallVector<std::pair<const Variable*, Declaration::Kind>> all;
    for (const Variable& each : contract.constants)
      all.emplace_back(&each, Declaration::Constant);
    for (const Contract::Ghosts& ghosts : contract.ghosts)
      for (const Variable& each : ghosts.variables)
        all.emplace_back(&each, Declaration::Defined);
    variables(all, scope);
    for (const Contract::Ghosts& ghosts : contract.ghosts)
      expression(*ghosts.value, scope);
    for (const Condition& item :
         llvm::concat<const Condition>(contract.assumptions, contract.guarantees))
      expression(*item.expr, scope);
    llvm::StringMap<const Name*> modes;
    for (const Contract::Mode& each : contract.modes) {
      if (const auto [entry, isNew] = modes.try_emplace(each.name.text, &each.name); !isNew)
        reportDuplicate(each.name, *entry->second);
      for (const Condition& item : llvm::concat<const Condition>(each.requirements, each.ensures))
        expression(*item.expr, scope);
    }
    for (const Contract::Import& each : contract.imports) {
      callee(*each.call, contracts_);
      parts(*each.call, scope);
    }
  }

  void statements(llvm::ArrayRef<Statement> all, const Scope& scope) {
    for (const Statement& each : all) {
      const Nesting nesting(depth_, reporter_, each.at);
      for (const Statement::Defined& defined : each.defined)
        if (const Name& name = defined.name;
            name.text != "_" || find("_", scope, &Scope::values) != noDecl)
          result_.ofNames[name.id] = value(name.text, name.at, scope);
      for (const Statement::Defined& defined : each.defined)
        if (defined.part)
          expression(*defined.part, scope);
      Scope indexed{&scope};
      for (const Name& index : each.defined.empty() ? llvm::ArrayRef<Name>()
                                                    : llvm::ArrayRef(each.defined[0].indices)) {
        indexed.values.erase(index.text);
        declare(indexed.values, {.kind = Declaration::Bound, .name = index});
      }
      for (const Expr* expr : {each.condition.expr, each.provided})
        if (expr)
          expression(*expr, indexed);
      for (const Statement::Branch& branch : each.branches) {
        if (branch.guard)
          expression(*branch.guard, scope);
        statements(branch.body, scope);
      }
    }
  }

  const Ast& ast_;
  Reporter& reporter_;
  Resolution result_;
  Scope globals_;
  Table nodes_, contracts_, builtIns_;
  std::vector<DeclId> own_;
  References references_;
  DeclId current_ = noDecl;
  DeclId lastGlobal_ = noDecl; ///< It stands for all that is broken or unknown.
  size_t depth_ = 0;
  bool isInBody_ = false;
};

} // namespace

Resolution resolve(const Ast& ast, Reporter& reporter) { return Resolver(ast, reporter).run(); }

std::optional<MachineName> machineType(const TypeExpr& written) {
  llvm::StringRef name = written.name.text;
  MachineName result{0, name.starts_with("u")};
  if ((name == "sint" || name == "uint") && written.first) {
    written.first->text.getAsInteger(10, result.width);
    return result;
  }
  if (name.consume_front(result.isUnsigned ? "uint" : "int") &&
      !name.getAsInteger(10, result.width) && llvm::is_contained({8U, 16U, 32U, 64U}, result.width))
    return result;
  return std::nullopt;
}

} // namespace lusv::lustre
