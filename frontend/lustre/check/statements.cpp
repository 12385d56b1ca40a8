#include "frontend/lustre/check/statements.h"

#include "frontend/lustre/check/expressions.h"

#include <llvm/ADT/MapVector.h>

namespace lusv::lustre::checking {
namespace {

/// The streams that some statements define, and where.
using Definitions = llvm::MapVector<DeclId, ir::Span>;

class Body {
public:
  explicit Body(const Context& context) : context_(context), names_(context.names()) {}

  Definitions run(const Node& node) {
    for (const Statement& each : node.body) {
      if (each.kind == Statement::Frame)
        merge(all_, frame(each));
      else if (each.kind == Statement::Equation || each.kind >= Statement::If)
        defining(each, context_, all_);
      else
        stated(each, node);
    }
    return std::move(all_);
  }

private:
  void stated(const Statement& statement, const Node& node) const {
    checkCondition(*statement.condition.expr, context_);
    if (statement.provided)
      checkCondition(*statement.provided, context_);
    context_.effects->checks |= statement.kind != Statement::Assertion;
    if (statement.kind != Statement::Assertion)
      return;
    context_.effects->constrains = true;
    if (!names_[names_.of(node.name)].isUsed)
      return;
    if (context_.reporter().followsJKind(Difference::CalleeAssertions))
      context_.reporter().diagnostics.warning(statement.at,
                                              "an assertion in a called node is ignored");
    context_.reporter().note(Difference::CalleeAssertions, statement.at);
  }

  void define(Definitions& into, DeclId id, const ir::Span& at) const {
    if (const auto [entry, isNew] = into.try_emplace(id, at); !isNew) {
      context_.error(at, "'" + names_[id].name.text + "' is defined twice");
      context_.reporter().diagnostics.attachNote(entry->second, "the other definition is here");
    }
  }

  void merge(Definitions& into, const Definitions& more) const {
    for (const auto& [id, at] : more)
      define(into, id, at);
  }

  void equation(const Statement& statement, const Context& context, Definitions& into) {
    llvm::SmallVector<std::pair<DeclId, const Name*>> defined;
    for (const auto& [name, indices, part] : statement.defined) {
      DeclId id = names_.of(name);
      if (id != noDecl && names_[id].kind != Declaration::Defined) {
        if (names_[std::exchange(id, noDecl)].kind != Declaration::Broken)
          context.error(name.at, "'" + name.text +
                                     "' is an input or a constant, so it cannot have an equation");
      } else if (id != noDecl && (!part || inParts_.insert(id).second)) {
        define(into, id, name.at);
      }
      if (part && &into != &all_)
        context.error(name.at, "a part of a variable cannot be defined in a block or a frame");
      if (!std::ranges::equal(indices, statement.defined[0].indices, {}, &Name::text,
                              &Name::text)) {
        context.error(name.at, "all that one equation defines must have the same indices");
        id = noDecl;
      }
      defined.emplace_back(id, &name);
    }
    checkEquation(defined,
                  statement.defined.empty() ? llvm::ArrayRef<Name>()
                                            : llvm::ArrayRef(statement.defined[0].indices),
                  *statement.condition.expr, statement.at, context, statement.defined);
  }

  void defining(llvm::ArrayRef<Statement> statements, const Context& context, Definitions& into) {
    for (const Statement& each : statements) {
      if (each.kind == Statement::Equation)
        equation(each, context, into);
      else if (each.kind == Statement::If || each.kind == Statement::When)
        merge(into, block(each, context));
      else
        context.error(each.at, "a block holds only equations and 'if', 'when' or 'cond' blocks");
    }
  }

  Definitions block(const Statement& statement, const Context& context) {
    const Nesting nesting(context.checker.depth, context.reporter(), statement.at);
    std::vector<Definitions> branches;
    Definitions all;
    for (const auto& [guard, body] : statement.branches) {
      if (guard)
        checkCondition(*guard, context);
      defining(body, context, branches.emplace_back());
      for (const auto& [id, at] : branches.back())
        all.try_emplace(id, at);
    }
    for (const auto& [id, at] : all) {
      if (llvm::all_of(branches, [&](const Definitions& each) { return each.contains(id); }))
        continue;
      if (context.isInFrame)
        held_.try_emplace(id, at);
      else
        context.error(at,
                      "outside a frame, every branch must define '" + names_[id].name.text + "'");
    }
    return all;
  }

  void findLast(const Expr& expr) {
    if (expr.kind == Expr::Last && names_.of(expr) != noDecl)
      held_.try_emplace(names_.of(expr), expr.at);
    for (const Expr* operand : expr.operands)
      findLast(*operand);
  }

  void findLast(llvm::ArrayRef<Statement> statements) {
    for (const Statement& each : statements) {
      if (each.condition.expr)
        findLast(*each.condition.expr);
      for (const auto& [guard, body] : each.branches) {
        if (guard)
          findLast(*guard);
        findLast(body);
      }
    }
  }

  Definitions frame(const Statement& statement) {
    context_.cause({.hasMemory = true, .needsNode = true}, statement.at, "frame");
    Definitions listed, initial, defined;
    for (const Statement::Defined& each : statement.defined) {
      const DeclId id = names_.of(each.name);
      if (id != noDecl && names_[id].kind == Declaration::Defined)
        listed.try_emplace(id, each.name.at);
      else if (id != noDecl)
        context_.error(each.name.at, "a frame defines outputs and locals, and '" + each.name.text +
                                         "' is neither");
    }
    Context inner = context_;
    inner.isInFrame = true;
    held_.clear();
    defining(statement.branches[0].body, context_, initial);
    defining(statement.branches[1].body, inner, defined);
    findLast(statement.branches[1].body);
    for (const Definitions* part : {&initial, &defined})
      for (const auto& [id, at] : *part)
        if (!listed.contains(id))
          context_.error(at, "'" + names_[id].name.text + "' is not among the frame's variables");
    for (const auto& [id, at] : listed) {
      if (defined.try_emplace(id, statement.at).second)
        held_.try_emplace(id, statement.at);
      if (held_.contains(id) && !initial.contains(id))
        context_.lacksFirstValue(held_[id], "the frame gives '" + names_[id].name.text +
                                                "' no initial value, so it starts unknown");
    }
    return defined;
  }

  const Context& context_;
  const Resolution& names_;
  Definitions all_;
  llvm::DenseSet<DeclId> inParts_; ///< Lowering finds whether the parts make up the whole.
  Definitions held_;               ///< In the current frame: those whose last value is needed.
};

} // namespace

void checkEquation(llvm::ArrayRef<std::pair<DeclId, const Name*>> defined,
                   llvm::ArrayRef<Name> indices, const Expr& value, const ir::Span& at,
                   const Context& context, llvm::ArrayRef<Statement::Defined> written) {
  Checked& result = context.checker.result;
  llvm::SmallVector<const Type*> wanted;
  for (const auto& [id, name] : defined)
    wanted.push_back(id == noDecl ? context.types().unknown : result.ofDeclarations[id]);
  for (const auto [type, target] : llvm::zip(wanted, written))
    if (target.part)
      type = check(*target.part, context).type;
  for (const Name& index : indices) {
    result.ofDeclarations[context.names().of(index)] = context.types().integer;
    const Size first = wanted[0]->size;
    for (const auto [type, target] : llvm::zip(wanted, defined)) {
      const bool differs = first.known && type->size.known && *first.known != *type->size.known;
      if (type->kind == Type::Array && !differs) {
        type = type->parts[0];
        continue;
      }
      const bool isDiscarded = target.first == noDecl && target.second->text == "_";
      type = context
                 .mismatch(index.at, isDiscarded ? context.types().integer : type,
                           "an index on the left side needs arrays of one size")
                 .type;
    }
  }
  const std::vector<Typed> values = spread(&value, context);
  if (values.size() != wanted.size()) {
    if (llvm::none_of(values, [](const Typed& each) { return each.type->kind == Type::Unknown; }))
      context.error(at, "the left side has " + llvm::Twine(wanted.size()) +
                            " name(s), and the right side " + llvm::Twine(values.size()) +
                            " value(s)");
    return;
  }
  for (const auto [target, type, given] : llvm::zip(defined, wanted, values))
    if (target.first != noDecl)
      context.give(*context.names()[target.first].variable, *type, given, value.at,
                   "the value of '" + target.second->text + "'");
}

void checkBody(const Node& node, const Context& context) {
  const Definitions defined = Body(context).run(node);
  const auto isUndefined = [&](const Variable& each) {
    return !defined.contains(context.names().of(each.name));
  };
  ir::Diagnostics& diagnostics = context.reporter().diagnostics;
  for (const Variable& output : llvm::make_filter_range(node.outputs, isUndefined)) {
    diagnostics.warning(output.name.at,
                        "output '" + output.name.text + "' has no equation, so it is free");
    context.checker.result.free.insert(&output);
    context.effects->leavesFree = true;
  }
  for (const Variable& local : llvm::make_filter_range(node.locals, isUndefined))
    if (!local.isConstant)
      diagnostics.error(local.name.at, "local '" + local.name.text + "' has no equation");
}

} // namespace lusv::lustre::checking
