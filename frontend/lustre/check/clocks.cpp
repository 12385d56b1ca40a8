// A clock names a declared stream, so clocks are found bottom-up, with no unification.
#include "frontend/lustre/check/clocks.h"

#include "frontend/lustre/check/clock_table.h"

namespace lusv::lustre {
namespace checking {
namespace {

/// One of the values that an expression gives.
struct Flow {
  const Expr* expr;
  ClockId clock;
};

class ClockChecker {
public:
  ClockChecker(const Resolution& names, Checked& checked, Reporter& reporter)
      : names_(names), checked_(checked), clocks_(checked.clocks), reporter_(reporter),
        table_(names, checked, reporter) {}

  void node(const Node& node) {
    if (!attempt([&] { declarations(node); }))
      return;
    findCopies(node);
    for (const Statement& each : node.body)
      attempt([&] { statement(each, anyClock); });
    if (node.contract)
      attempt([&] { contract(*node.contract); });
  }

  /// What no node's check has reached lies where there is no clock.
  void refuseOthers() const {
    for (const Expr* expr : llvm::make_second_range(clocks_.uses))
      if (!clocks_.ofExprs.contains(expr))
        reporter_.diagnostics.error(expr->at, "'" + expr->text +
                                                  "' works on clocks, so it cannot be in a type, "
                                                  "a constant or a static argument");
  }

private:
  using Receivers = llvm::ArrayRef<DeclId>;

  [[noreturn]] void mismatch(const ir::Span& at, ClockId found, const llvm::Twine& other,
                             ClockId wanted) const {
    reporter_.fail(at, "this is on " + table_.describe(found) + ", but " + other + " on " +
                           table_.describe(wanted));
  }

  void match(const Flow& flow, ClockId wanted, const llvm::Twine& other) {
    const ClockId found = flow.clock == anyClock
                              ? clocks_.ofExprs.try_emplace(flow.expr, wanted).first->second
                              : flow.clock;
    if (found != wanted)
      mismatch(flow.expr->whole, found, other, wanted);
  }

  void expect(const Expr& expr, ClockId wanted, const llvm::Twine& other) {
    match({&expr, infer(expr)}, wanted, other);
  }

  void join(ClockId& all, const Flow& flow, const Expr& whole) const {
    if (all != anyClock && flow.clock != anyClock && all != flow.clock)
      mismatch(flow.expr->whole, flow.clock,
               whole.kind == Expr::List ? "the value before it is"
                                        : "another operand of '" + whole.text.str() + "' is",
               all);
    all = std::min(all, flow.clock);
  }

  /// The streams that a type or a static argument reads.
  template <class Tree>
  void mentions(const Tree& tree, std::vector<Flow>& into) {
    if constexpr (std::is_same_v<Tree, Expr>) {
      if (const DeclId stream = table_.streamOf(tree); stream != noDecl)
        into.push_back({&tree, table_.declared(stream)});
      for (const TypeExpr* type : tree.types)
        mentions(*type, into);
      for (const Expr* operand : tree.operands)
        mentions(*operand, into);
    } else {
      for (const TypeExpr* part : tree.parts)
        mentions(*part, into);
      for (const Expr* expr : {tree.first, tree.second})
        if (expr)
          mentions(*expr, into);
    }
  }

  ClockId ofTypes(const Expr& expr) {
    std::vector<Flow> read;
    for (const TypeExpr* type : expr.types)
      mentions(*type, read);
    if (expr.kind == Expr::Apply)
      mentions(expr[0], read);
    ClockId all = anyClock;
    for (const Flow& flow : read)
      join(all, flow, expr);
    return all;
  }

  static const Expr& callIn(const Expr& expr) {
    return *(expr.kind == Expr::Restart ? &expr[1] : &expr);
  }

  /// The callee, if it has a clock on an input or an output.
  const Node* clockedCallee(const Expr& expr) const {
    const Expr& call = callIn(expr);
    const Node* node = call.kind == Expr::Call || call.kind == Expr::Apply
                           ? names_.target(call.callee())
                           : nullptr;
    return node && node->hasClockedInterface() ? node : nullptr;
  }

  /// `receivers` are the streams that the flows go to, where those are known.
  void spread(llvm::ArrayRef<const Expr*> exprs, Receivers receivers, std::vector<Flow>& into) {
    for (const Expr* expr : exprs) {
      const Type& type = *checked_.ofExprs[expr->id];
      if (expr->kind == Expr::List)
        spread(expr->operands, receivers, into);
      else if (const Node* callee = clockedCallee(*expr))
        llvm::append_range(
            into,
            call(*expr, *callee, receivers.drop_front(std::min(into.size(), receivers.size()))));
      else
        into.insert(into.end(), type.kind == Type::List ? type.parts.size() : 1,
                    {expr, infer(*expr)});
    }
  }

  void requireCount(size_t found, size_t wanted, const ir::Span& at) const {
    if (found != wanted)
      reporter_.fail(at, "only an instance can tell how many values these are, and so their "
                         "clocks; give each a name of its own");
  }

  /// The caller's stream that an argument is, by its name or as the right side of its equation.
  DeclId streamGiven(const Flow& flow) const {
    if (flow.expr->kind != Expr::Sample)
      return table_.streamOf(*flow.expr);
    return copies_.lookup_or({table_.streamOf((*flow.expr)[0]), flow.clock}, noDecl);
  }

  void findCopies(const Node& node) {
    copies_.clear();
    for (const Statement& each : node.body) {
      if (each.kind != Statement::Equation || each.defined.size() != 1 ||
          each.condition.expr->kind != Expr::Sample)
        continue;
      const DeclId copy = receiver(each.defined[0]);
      if (const DeclId source = table_.streamOf((*each.condition.expr)[0]);
          source != noDecl && copy != noDecl)
        copies_.try_emplace({source, table_.declared(copy)}, copy);
    }
  }

  /// Gives the outputs. The callee's clocks become the caller's by way of the streams that stand
  /// for its inputs and outputs.
  std::vector<Flow> call(const Expr& expr, const Node& callee, Receivers receivers) {
    const Expr& written = callIn(expr);
    std::vector<DeclId> formals;
    for (const Variable& each : llvm::concat<const Variable>(callee.inputs, callee.outputs))
      formals.push_back(names_.of(each.name));
    const bool isImport = callee.kind == Node::ContractNode;
    const size_t inputs = isImport ? formals.size() : callee.inputs.size();
    std::vector<Flow> arguments;
    spread(written.arguments(), {}, arguments);
    requireCount(arguments.size(), inputs, written.at);

    ClockId own = isImport ? baseClock : ofTypes(written);
    if (expr.kind == Expr::Restart)
      join(own, {&expr[0], infer(expr[0])}, written);
    llvm::DenseMap<DeclId, DeclId> actual;
    for (const auto [formal, argument] : llvm::zip(formals, arguments)) {
      actual[formal] = streamGiven(argument);
      if (table_.declared(formal) == baseClock)
        join(own, argument, written);
    }
    for (const auto [formal, stream] : llvm::zip(llvm::drop_begin(formals, inputs), receivers)) {
      actual[formal] = stream;
      if (own == anyClock && stream != noDecl && table_.declared(formal) == baseClock)
        own = table_.declared(stream);
    }
    own = own == anyClock ? baseClock : own;
    clocks_.ofExprs[&expr] = clocks_.ofExprs[&written] = own;

    const auto translate = [&](DeclId formal) {
      const ClockId clock = table_.declared(formal);
      if (clock == baseClock)
        return own;
      const DeclId variable = table_[clock].variable;
      if (actual.lookup_or(variable, noDecl) == noDecl)
        reporter_.fail(written.at, "'" + names_[variable].name.text + "' is the clock of '" +
                                       names_[formal].name.text + "' in '" + written.text +
                                       "', so a stream's name must stand for it here");
      return table_.sampling(actual.at(variable), table_[clock].value);
    };
    for (const auto [formal, argument] : llvm::zip(formals, arguments))
      match(argument, translate(formal),
            "'" + written.text + "' takes '" + names_[formal].name.text + "'");
    std::vector<Flow> outputs;
    for (const DeclId formal : llvm::drop_begin(formals, inputs))
      outputs.push_back({&expr, translate(formal)});
    return outputs;
  }

  ClockId sample(const Expr& expr) {
    const ClockId clock = table_.named(expr[1]);
    const ClockId parent = table_[clock].parent;
    const ClockId operand = infer(expr[0]);
    if (operand == anyClock || !table_.includes(operand, parent))
      match({&expr[0], operand}, parent,
            "'" + names_[table_[clock].variable].name.text + "', which samples it, is");
    return clock;
  }

  ClockId current(const Expr& expr) {
    const ClockId held = common(expr, expr.operands);
    if (held == anyClock || held == baseClock)
      reporter_.fail(expr.at, "'current' takes a sampled value, and this one is on the base clock");
    for (const Expr* operand : expr.operands)
      if (!clocks_.ofExprs.contains(operand))
        clocks_.ofExprs[operand] = held;
    clocks_.ofValues[&expr[0]] = held;
    return table_[held].parent;
  }

  ClockId merge(const Expr& expr) {
    const DeclId selector = table_.streamOf(expr[0]);
    if (selector == noDecl || !checked_.cases.contains(&expr))
      reporter_.fail(expr[0].whole, "in a node with clocks, 'merge' takes the name of a stream");
    const ClockId own = table_.declared(selector);
    for (const auto [value, branch] :
         llvm::zip(checked_.cases.at(&expr), expr.operands.drop_front())) {
      if (branch->kind == Expr::Activate && branch->operands.size() == 2)
        expect(*branch, own, "the 'merge' is");
      else
        expect(*branch, table_.sampling(selector, value), "the 'merge' takes this branch");
    }
    return own;
  }

  ClockId common(const Expr& expr, llvm::ArrayRef<const Expr*> operands) {
    ClockId all = ofTypes(expr);
    for (const Expr* operand : operands)
      join(all, {operand, infer(*operand)}, expr);
    return all;
  }

  ClockId dispatch(const Expr& expr) {
    if (const DeclId stream = table_.streamOf(expr); stream != noDecl)
      return table_.declared(stream);
    if (const Node* callee = clockedCallee(expr)) {
      ClockId all = anyClock;
      for (const Flow& output : call(expr, *callee, {}))
        join(all, output, callIn(expr));
      return all;
    }
    if ((expr.kind == Expr::Activate || expr.kind == Expr::Restart) &&
        (clockedCallee(expr[1]) || names_.builtIn(expr[1]) == BuiltIn::Current))
      reporter_.fail(expr[1].at, "'" + expr[1].text + "' works on clocks, so '" + expr.text +
                                     "' cannot take it; sample its arguments with 'when'");
    switch (expr.kind) {
    case Expr::Mode: return baseClock;
    case Expr::Sample: return sample(expr);
    case Expr::Merge: return merge(expr);
    case Expr::Call:
    case Expr::Apply:
      return names_.builtIn(expr) == BuiltIn::Current ? current(expr)
                                                      : common(expr, expr.arguments());
    case Expr::Update:
      if (checked_.ofExprs[expr[0].id]->kind == Type::Record)
        return common(expr, {&expr[0], &expr[2]});
      break;
    default: break;
    }
    return common(expr, expr.operands);
  }

  /// The one clock of all its values.
  ClockId infer(const Expr& expr) {
    const Nesting nesting(depth_, reporter_, expr.at);
    reporter_.cancellation.poll();
    const ClockId clock = dispatch(expr);
    if (clock != anyClock)
      clocks_.ofExprs.try_emplace(&expr, clock);
    return clock;
  }

  DeclId receiver(const Statement::Defined& defined) const {
    return defined.part || !defined.indices.empty() ? noDecl : names_.of(defined.name);
  }

  void equation(llvm::ArrayRef<Statement::Defined> defined, const Expr& value) {
    std::vector<DeclId> receivers;
    llvm::append_range(receivers,
                       llvm::map_range(defined, [&](auto& each) { return receiver(each); }));
    std::vector<Flow> flows;
    spread(&value, receivers, flows);
    const bool isUniform = flows.size() == 1 && !clockedCallee(*flows[0].expr);
    if (!isUniform)
      requireCount(flows.size(), defined.size(), value.at);
    for (const auto [i, each] : llvm::enumerate(defined))
      if (const DeclId id = names_.of(each.name); id != noDecl)
        match(flows[isUniform ? 0 : i], table_.declared(id), "'" + each.name.text + "' is");
  }

  /// Gives the clock on which it is checked or assumed.
  ClockId condition(const Expr& expr) {
    const ClockId clock = infer(expr);
    return clocks_.ofValues[&expr] = clock == anyClock ? baseClock : clock;
  }

  ClockId firstDefined(const Statement& statement) {
    for (const Statement::Defined& each : statement.defined)
      if (names_.of(each.name) != noDecl)
        return table_.declared(names_.of(each.name));
    for (const Statement::Branch& branch : statement.branches)
      for (const Statement& each : branch.body)
        if (const ClockId clock = firstDefined(each); clock != anyClock)
          return clock;
    return anyClock;
  }

  /// All that a block reads and defines is on one clock, which is the base unless it is an `if`.
  void statement(const Statement& statement, ClockId block) {
    const bool needsBase = statement.kind == Statement::When || statement.kind == Statement::Frame;
    if (needsBase && block != anyClock && block != baseClock)
      mismatch(statement.at, block, "such a block must be", baseClock);
    if (block == anyClock && statement.kind == Statement::If)
      block = firstDefined(statement);
    if (block == anyClock && !statement.branches.empty())
      block = baseClock;
    for (const Statement::Defined& each : statement.defined)
      if (const DeclId id = names_.of(each.name);
          block != anyClock && id != noDecl && table_.declared(id) != block)
        mismatch(each.name.at, table_.declared(id), "its block is", block);
    for (const auto& [guard, body] : statement.branches) {
      if (guard)
        expect(*guard, block, "its block is");
      for (const Statement& each : body)
        this->statement(each, block);
    }
    if (statement.kind == Statement::Equation)
      return equation(statement.defined, *statement.condition.expr);
    if (!statement.condition.expr)
      return;
    const ClockId clock = condition(*statement.condition.expr);
    if (statement.provided)
      expect(*statement.provided, clock, "the property is");
  }

  void declaration(const Variable& variable) {
    const ClockId own = table_.declared(names_.of(variable.name));
    std::vector<Flow> read;
    if (variable.type)
      mentions(*variable.type, read);
    if (variable.value)
      mentions(*variable.value, read);
    for (const Flow& flow : read)
      if (!table_.includes(flow.clock, own))
        mismatch(flow.expr->whole, flow.clock, "'" + variable.name.text + "' is", own);
  }

  void declarations(const Node& node) {
    for (const Variable& each :
         llvm::concat<const Variable>(node.inputs, node.outputs, node.locals))
      declaration(each);
    for (const Variable& input : node.inputs)
      if (const DeclId clock = table_[table_.declared(names_.of(input.name))].variable;
          llvm::any_of(node.outputs,
                       [&](const Variable& each) { return names_.of(each.name) == clock; }))
        reporter_.fail(input.clock->whole, "the clock of an input must be an input");
    // Its outputs would be a function of values that are absent.
    if (node.kind == Node::Function && !node.hasBody && node.hasClockedInterface())
      reporter_.fail(node.name.at, "function '" + node.name.text + "' has no body, so its inputs " +
                                       "and outputs can have no clock; make it a node");
  }

  void contract(const Contract& contract) {
    for (const Variable& each : contract.constants)
      declaration(each);
    for (const Contract::Ghosts& ghosts : contract.ghosts) {
      std::vector<Statement::Defined> defined;
      for (const Variable& each : ghosts.variables) {
        declaration(each);
        defined.push_back({each.name});
      }
      equation(defined, *ghosts.value);
    }
    for (const Condition& item :
         llvm::concat<const Condition>(contract.assumptions, contract.guarantees))
      condition(*item.expr);
    for (const Contract::Mode& mode : contract.modes) {
      for (const Condition& item : mode.requirements)
        expect(*item.expr, baseClock, "a mode is");
      for (const Condition& item : mode.ensures)
        condition(*item.expr);
    }
    for (const Contract::Import& each : contract.imports) {
      if (const ClockId clock = ofTypes(*each.call); clock != anyClock && clock != baseClock)
        mismatch(each.call->at, clock, "a contract is", baseClock);
      call(*each.call, *names_.callee(*each.call), {});
    }
  }

  const Resolution& names_;
  const Checked& checked_;
  Clocks& clocks_;
  Reporter& reporter_;
  ClockTable table_;
  /// In the current node, for a stream and a clock: the stream whose equation samples it so.
  llvm::DenseMap<std::pair<DeclId, ClockId>, DeclId> copies_;
  size_t depth_ = 0;
};

} // namespace
} // namespace checking

void checkClocks(const Ast& ast, const Resolution& names, Checked& checked, Reporter& reporter) {
  const size_t errorsBefore = reporter.diagnostics.errorCount();
  llvm::DenseSet<const Node*> users;
  users.insert_range(llvm::make_first_range(checked.clocks.uses));
  checking::ClockChecker checker(names, checked, reporter);
  for (const Node& node : ast.nodes)
    if (node.hasClocks || users.contains(&node))
      checker.node(node);
  if (reporter.diagnostics.errorCount() == errorsBefore)
    checker.refuseOthers();
}

} // namespace lusv::lustre
