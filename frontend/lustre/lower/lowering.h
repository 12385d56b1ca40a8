// Checks and lowers one node, with all that it calls. The two are one walk because a type can
// depend on a call's constant and type arguments. Each construct has a file of its own, and this
// header lists what they ask of each other.
#pragma once

#include "frontend/lustre/lower/context.h"
#include "frontend/lustre/lower/netlist.h"
#include "frontend/lustre/module.h"
#include "frontend/lustre/program.h"

#include <llvm/ADT/DenseSet.h>

#include <map>

namespace lusv::lustre {

using Origin = ir::Target::Origin;

/// A condition that a contract or a type puts on a node's caller or on its body.
struct Duty {
  Name name;
  Value holds;
  Origin origin = Origin::Generated;
};

struct Duties {
  Context ofCaller, ofBody; ///< The polarity in which each side is read.
  std::vector<Duty> assumptions, guarantees;
};

class Lowering {
public:
  Lowering(const Module& module, const Options& options, Precision precision, Reporter& reporter);
  /// Reports errors and goes on where it can; the result is then of no use.
  Lowered run(const Node& main);

private:
  using Assignment = std::map<Value, std::pair<Value, ir::Location>>;
  using MakeScalar = llvm::function_ref<Value(ir::Type, ir::Stream)>;
  struct Range {
    std::optional<mpz_class> low, high;
  };

  [[noreturn]] void fail(const ir::Location& at, const llvm::Twine& message) const {
    reporter_.fail(at, message);
  }
  Name compose(const llvm::Twine& text, ir::Span at) {
    return {llvm::StringRef(text.str()).copy(composed_), at};
  }
  bool isJKind() const { return options_.dialect == Dialect::JKind; }

  // lowering.cpp
  void declareGlobals();
  void prove(const Duty& duty, const Context& context);
  void sanityCheck(const Name& name, Value reached);
  void assume(Value condition, const ir::Location& at, const Context& context);
  ir::Stream hidden(const llvm::Twine& what, const ir::Location& at, const Context& context) const;

  // names.cpp
  Binding& bind(Scope& scope, const Name& name, Binding binding);
  Binding* find(llvm::StringRef name, Scope& scope);
  Binding& lookUp(const Name& name, const Context& context);
  Term variable(const Name& name, const Context& context);
  std::optional<Name> flatName(const Expr& expr, const Context& context);
  void declareConstants(llvm::ArrayRef<Variable> variables, Scope& scope);
  void settleConstants(llvm::ArrayRef<Variable> variables, Scope& scope);
  void settle(Binding& binding, Scope& scope);
  std::shared_ptr<const ir::SourceType> describe(const Type& scalar);
  Term streams(const Type& type, ir::Stream stream, MakeScalar make);
  Term declare(const Variable& variable, ir::Role role, const Context& context);

  // types.cpp
  const Type* keep(Type type, const ir::Location& at = {});
  const Type* machine(unsigned width, bool isUnsigned, const ir::Location& at);
  const Type* resolve(const TypeExpr& written, const Context& context);
  const Type* named(const TypeExpr& written, const Context& context);
  const Type* instantiate(const TypeDeclaration& declaration,
                          llvm::ArrayRef<const Type*> arguments);
  const Type* unconstrained(const Type& type);
  void infer(const TypeExpr& formal, const Type& actual, llvm::ArrayRef<Name> parameters,
             std::vector<const Type*>& inferred);
  std::vector<const Type*> typeArguments(const Name& of, llvm::ArrayRef<Name> parameters,
                                         llvm::ArrayRef<const TypeExpr*> given,
                                         std::vector<const Type*> inferred, const Context& context);
  void expect(const Type& wanted, const Term& term, const ir::Location& at,
              const llvm::Twine& what);

  // constraints.cpp
  Value conforms(const Type& type, const Term& term, const Context& context, bool enumsToo = false);
  void requireType(const Variable& variable, const Type& type, const Term& term,
                   const Context& context, std::vector<Duty>& into);
  Term intoEnums(Term term);
  Range rangeOf(Value value);
  void checkRanges(const Term& target, const Term& value, const ir::Location& at);
  Term ascription(const Expr& expr, const Context& context);

  // expressions.cpp
  Term evaluate(const Expr& expr, const Context& context);
  Term dispatch(const Expr& expr, const Context& context);
  Value condition(const Expr& expr, const Context& context);
  Term truth(Value value) const { return {bool_, {value}}; }
  Term list(llvm::ArrayRef<Term> terms, Type::Kind kind, const ir::Location& at);
  std::vector<Term> spread(llvm::ArrayRef<const Expr*> exprs, const Context& context);
  Term logic(const Expr& expr, const Context& context);
  Term conditional(const Expr& expr, const Context& context);
  Term choose(Value condition, const Term& a, const Term& b, const Expr& at);
  Context along(Value condition, const Context& context);

  // arithmetic.cpp
  Term literal(const Expr& expr, bool negative, const Type& type);
  Term unary(const Expr& expr, const Context& context);
  Term binary(const Expr& expr, const Context& context);
  Value bounded(Value result, const Expr& expr);
  Value compare(Operator op, const Type& type, Value a, Value b);
  Value divide(const Expr& expr, const Type& type, Value a, Value b, const Context& context);
  Term cast(const Expr& expr, const Type& to, const Context& context);
  Value convert(Value value, const Type& from, const Type& to);
  Term bits(const Expr& expr, const Context& context);
  std::optional<mpz_class> knownInteger(const Term& term) const;
  mpz_class constantInteger(const Expr& expr, const Context& context);

  // checks.cpp
  void check(const char* fault, Value safe, const Expr& expr, const Context& context);
  void checkOverflow(Op op, llvm::ArrayRef<Value> operands, const Type& type, const Expr& expr,
                     const Context& context);

  // records.cpp
  Term record(const Expr& expr, const Context& context);
  size_t field(const Term& record, const Expr& name);
  Term select(const Expr& expr, const Context& context);
  Term update(const Expr& expr, const Context& context);
  size_t position(const Term& whole, const Expr& selector, const Context& context);
  Value equal(const Term& a, const Term& b, const Context& context);

  // arrays.cpp
  const Type* arrayOf(const Type& element, const Expr& size, const Context& context);
  Term array(llvm::ArrayRef<Term> elements, const Expr& expr);
  Term repeat(const Expr& expr, const Context& context);
  Term slice(const Expr& expr, const Context& context);
  Term concatenate(const Expr& expr, const Context& context);
  Value indexOf(const Type& array, size_t i);
  Value present(const Type& array, size_t i);
  Value content(const Term& array, const Context& context);
  Value selects(const Type& array, size_t i, const Term& index);
  Term index(const Type& array, const Expr& expr, const Context& context);
  Term read(const Term& array, const Expr& expr, const Context& context);
  Term outOfBounds(const Term& array, const Term& index, const Expr& expr, const Context& context);

  // memory.cpp
  Value first(Clock& clock, const Context& context);
  Value memory(Value value, const ir::Location& at, const Context& context);
  Term previous(const Term& term, const ir::Location& at, const Context& context);
  Term pre(const Expr& expr, const Context& context);
  Term arrow(const Expr& expr, const Context& context);
  Value always(Value condition, const ir::Location& at, const Context& context);

  // clocks.cpp
  Context sampled(Value condition, const Context& context);
  Term clockedCall(const Expr& expr, const Context& context, const Context& callee);
  Term activate(const Expr& expr, const Context& context);
  Term merge(const Expr& expr, const Context& context);
  Term mergeBranch(const Expr& branch, const Context& context, Value& clock);

  // calls.cpp
  Term call(const Expr& expr, const Context& context, const Context& callee);
  std::vector<Term> bindArguments(const Node& node, const Expr& call, const Context& context,
                                  const Context& given, Scope& scope);
  Term instance(const Node& node, llvm::ArrayRef<Term> arguments, const Expr* call,
                const Context& context);
  Term input(const Variable& variable, const Term* argument, const ir::Location& at,
             const Context& context);
  bool isAbstracted(const Node& node);

  // unknowns.cpp
  Term unknownFunction(const Name& name, const Type& result, llvm::ArrayRef<Value> arguments,
                       const Context& context);
  std::string identity(const Type& type) const;
  void identify(const Term& term, std::vector<Value>& into, const Context& context);
  void refuseInChoice(const llvm::Twine& what, const ir::Location& at,
                      const Context& context) const;
  Term anyValue(const Expr& expr, const Context& context);

  // contracts.cpp
  void contract(const Contract& contract, const Context& context, Duties& duties);
  void items(const Contract& contract, const Context& context, Duties& duties);
  void importContract(const Expr& call, const Context& context, Duties& duties);
  Value mode(const Name& name, const Context& context);
  void discharge(const Node& node, const Duties& duties, bool isAbstract, const Context& context);

  // quantifiers.cpp
  Value quantify(const Expr& expr, size_t variable, const Context& context);
  std::optional<std::vector<Term>> domain(const Type& type, const Expr& expr, size_t variable,
                                          const Context& context, size_t most);
  void narrow(Range& range, const Expr& guard, llvm::StringRef name, llvm::ArrayRef<Name> unbound,
              const Context& context);
  bool isKnown(const Expr& expr, llvm::ArrayRef<Name> unbound, const Context& context);

  // statements.cpp
  void body(const Node& node, const Context& context);
  void proveTypes(llvm::ArrayRef<Variable> variables, const Context& context);
  void statement(const Statement& statement, const Context& context);
  void reachable(const Statement& statement, const Context& context);
  void equation(const Statement& equation, const Context& context, Assignment& into);
  void byIndex(const Statement& equation, const std::vector<Term>& targets, size_t depth,
               const Context& context, Assignment& into);
  void assign(Value stream, Value value, const ir::Location& at, Assignment& into);
  std::string written(Value stream) const;

  // blocks.cpp
  Assignment assignments(llvm::ArrayRef<Statement> statements, const Context& context);
  Assignment block(const Statement& block, const Context& context);
  Assignment frame(const Statement& frame, const Context& context);
  Value lastValue(Value stream, const ir::Location& at, const Context& context);
  Term last(const Expr& expr, const Context& context);

  const Module& module_;
  const Options& options_;
  Precision precision_;
  Reporter& reporter_;
  Netlist net_;
  Lowered result_;
  size_t depth_ = 0, evaluated_ = 0, streams_ = 0, nameBytes_ = 0;

  llvm::BumpPtrAllocator composed_;
  Instance main_;
  Scope globals_;
  Clock base_;
  Context top_;
  std::deque<Type> types_;
  std::deque<Scope> typeScopes_;
  std::deque<Clock> clocks_;
  const Type *bool_, *int_, *real_;

  // What has been made once and is shared from then on.
  std::map<std::pair<const TypeDeclaration*, std::vector<const Type*>>, const Type*> instances_;
  llvm::DenseMap<const TypeExpr*, const Type*> enums_;
  llvm::DenseMap<const Type*, std::shared_ptr<const ir::SourceType>> described_;
  std::map<std::tuple<const Node*, const Clock*, std::vector<Value>>, Term> mergedCalls_;
  std::map<std::pair<std::string, std::string>, std::vector<uint32_t>> functions_;
  std::map<std::vector<Value>, std::string> outOfBoundsNames_;
  std::vector<Value> genericIndices_;
  std::map<std::vector<Value>, Value> contents_;
  llvm::DenseMap<Value, Range> ranges_; ///< The subranges that JKind's static check knows.
  llvm::DenseSet<Value> witnesses_;     ///< The free values that stand for quantifiers.
  std::vector<Value> calleeAssertions_; ///< Each under the condition that its call is evaluated.
  std::map<size_t, std::pair<size_t, size_t>> provisos_; ///< Lowered::provisos, by position.
};

} // namespace lusv::lustre
