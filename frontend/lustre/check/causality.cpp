#include "frontend/lustre/check/causality.h"

namespace lusv::lustre::checking {
namespace {

class Causality {
public:
  Causality(const Node& node, const Context& context)
      : node_(node), context_(context), checked_(context.checker.result) {}

  std::vector<llvm::SmallBitVector> run() {
    const Resolution& names = context_.names();
    const bool isUsed = names[names.of(node_.name)].isUsed;
    for (const auto [i, input] : llvm::enumerate(node_.inputs)) {
      Stream& stream = streams_[names.of(input.name)];
      stream.state = Stream::Done;
      if (isUsed) {
        stream.inputs.resize(node_.inputs.size());
        stream.inputs.set(i);
      }
    }
    std::vector<DeclId> defined;
    for (const Statement& each : node_.body) {
      if (each.kind != Statement::Equation)
        continue;
      for (const auto [i, target] : llvm::enumerate(each.defined)) {
        if (names.of(target.name) == noDecl || !target.indices.empty() || target.part)
          continue;
        Stream& stream = streams_[defined.emplace_back(names.of(target.name))];
        stream.at = target.name.at;
        followed_.clear();
        collect(*each.condition.expr, i, stream.reads);
      }
    }
    for (const DeclId id : defined)
      visit(id);
    std::vector<llvm::SmallBitVector> outputs;
    outputs.reserve(node_.outputs.size());
    for (const Variable& output : node_.outputs)
      outputs.push_back(node_.hasBody || node_.kind != Node::Function
                            ? streams_[names.of(output.name)].inputs
                            : llvm::SmallBitVector(node_.inputs.size(), true));
    return outputs;
  }

private:
  struct Stream {
    enum State : uint8_t { New, Open, Done };
    State state = New;
    llvm::SmallVector<DeclId, 4> reads;
    llvm::SmallBitVector inputs;
    ir::Span at;
  };

  /// The same for the nth of the values that the expressions spread to.
  void collect(llvm::ArrayRef<const Expr*> exprs, size_t n, llvm::SmallVectorImpl<DeclId>& into) {
    for (const Expr* expr : exprs) {
      const Type& type = *checked_.ofExprs[expr->id];
      const size_t count = type.kind == Type::List ? type.parts.size() : 1;
      if (n < count || type.kind == Type::Unknown)
        return collect(*expr, n, into);
      n -= count;
    }
  }

  /// Adds the streams that the expression's nth value reads, whatever its constants are.
  void collect(const Expr& expr, size_t n, llvm::SmallVectorImpl<DeclId>& into) {
    const Type& type = *checked_.ofExprs[expr.id];
    const bool isList = type.kind == Type::List;
    if (checked_.mayBeConstant[expr.id] || (isList && n >= type.parts.size()) ||
        !(isList ? type.parts[n] : &type)->isScalar())
      return;
    switch (expr.kind) {
    case Expr::Variable: return into.push_back(context_.names().of(expr));
    case Expr::If:
      if (checked_.mayBeConstant[expr[0].id])
        return;
      collect(expr[0], 0, into);
      collect(expr[1], n, into);
      return collect(expr[2], n, into);
    case Expr::Unary:
    case Expr::Binary:
    case Expr::Cast:
    case Expr::Arrow:
      for (const Expr* operand : expr.operands)
        collect(*operand, n, into);
      return;
    case Expr::List: return collect(expr.operands, n, into);
    case Expr::Call:
      if (const Node* callee = context_.names().callee(expr);
          callee && !context_.names().isIndirect(expr) && followed_.insert({&expr, n}).second)
        if (const auto& outputs = checked_.signatures.at(callee).dependencies; n < outputs.size())
          for (const int input : outputs[n].set_bits())
            collect(expr.operands, input, into);
      return;
    default: return;
    }
  }

  void visit(DeclId root) {
    std::vector<std::pair<DeclId, size_t>> path;
    if (streams_[root].state == Stream::New)
      path.emplace_back(root, 0);
    while (!path.empty()) {
      Stream& stream = streams_.find(path.back().first)->second;
      stream.state = Stream::Open;
      if (path.back().second == stream.reads.size()) {
        for (const DeclId read : stream.reads)
          if (const auto found = streams_.find(read); found != streams_.end())
            stream.inputs |= found->second.inputs;
        stream.state = Stream::Done;
        path.pop_back();
      } else if (const auto next = streams_.find(stream.reads[path.back().second++]);
                 next != streams_.end() && next->second.state == Stream::New) {
        path.emplace_back(next->first, 0);
      } else if (next != streams_.end() && next->second.state == Stream::Open) {
        report(
            llvm::ArrayRef(path).drop_until([&](auto step) { return step.first == next->first; }));
      }
    }
  }

  void report(llvm::ArrayRef<std::pair<DeclId, size_t>> cycle) const {
    if (context_.reporter().followsJKind(Difference::Cycles))
      return;
    constexpr size_t mostNamed = 12;
    std::string names;
    for (const auto& [id, done] : cycle.take_front(mostNamed))
      names += context_.names()[id].name.text.str() + " -> ";
    const ir::Span& at = streams_.at(cycle[0].first).at;
    context_.error(at, "these streams depend on each other with no 'pre' between: " + names +
                           (cycle.size() > mostNamed ? "... -> " : "") +
                           context_.names()[cycle[0].first].name.text);
    if (cycle.size() > 1)
      context_.reporter().diagnostics.attachNote(streams_.at(cycle.back().first).at,
                                                 "this equation closes the cycle");
    context_.reporter().note(Difference::Cycles, at);
  }

  const Node& node_;
  const Context& context_;
  const Checked& checked_;
  llvm::DenseMap<DeclId, Stream> streams_;
  llvm::DenseSet<std::pair<const Expr*, size_t>> followed_;
};

} // namespace

std::vector<llvm::SmallBitVector> checkCausality(const Node& node, const Context& context) {
  return Causality(node, context).run();
}

} // namespace lusv::lustre::checking
