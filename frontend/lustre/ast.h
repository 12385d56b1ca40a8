// The syntax tree of a Lustre program, as written: no name is resolved and no type is known.
#pragma once

#include "frontend/lustre/options.h"
#include "frontend/lustre/outline.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Allocator.h>

#include <optional>
#include <vector>

namespace lusv::lustre {

/// Counts from 0 among all expressions, written types or names of an Ast (three counters), so that
/// later stages keep what they find in vectors.
using SyntaxId = uint32_t;

struct Name {
  llvm::StringRef text;
  ir::Span at;
  SyntaxId id = 0; ///< Each occurrence has its own.
};

struct Expr;

struct TypeExpr {
  enum Kind : uint8_t {
    Named,      ///< `name`, with `parts` as its arguments. The built-in types are names too.
    Subrange,   ///< From `first` to `second`; null where open.
    Enum,       ///< Of `names`.
    Record,     ///< The fields `names` have the types `parts`.
    Tuple,      ///< Of `parts`.
    Array,      ///< `first` elements of `parts[0]`.
    Refinement, ///< Those values `name` of `parts[0]` for which `first` holds.
    History,    ///< The values that `first` has had.
    Data,       ///< The constructors `names` have the fields of the records `parts`.
    Self,       ///< A field's, where that is the datatype itself.
  };
  Kind kind = Named;
  SyntaxId id = 0;
  ir::Span at;
  llvm::StringRef written; ///< The whole type's text.
  Name name;
  llvm::ArrayRef<const TypeExpr*> parts;
  llvm::ArrayRef<Name> names;
  const Expr* first = nullptr;
  const Expr* second = nullptr;
  llvm::ArrayRef<const Expr*> defaults; ///< For each field of a record; null where it has none.
};

// clang-format off
enum class Operator : uint8_t {
  None, Not, Negate, BitNot,
  Implies, Or, Xor, And, Equal, Unequal, Less, AtMost, Greater, AtLeast,
  Add, Subtract, Multiply, Divide, IntegerDivide, Modulo,
  BitOr, BitAnd, ShiftLeft, ShiftRight,
};
// clang-format on

struct Expr {
  enum Kind : uint8_t {
    Variable,   ///< `text`
    Mode,       ///< `::a::b`, in `text`
    Last,       ///< `last text`
    Boolean,    ///< `text`
    Integer,    ///< `text`
    Real,       ///< `text`
    Unary,      ///< `op`, spelt `text`
    Binary,     ///< `op`, spelt `text`
    Lazy,       ///< `and then`, `or else`, `==>`
    Cast,       ///< To `types[0]`
    Ascription, ///< `(e : types[0])`
    If,         ///< Condition, then, else
    When,       ///< The same, with each branch on its own clock
    With,       ///< The same, with only the branch that a constant chooses
    Power,      ///< The base, the exponent, and the Operation `*`
    Pre,
    Arrow,
    Sample,    ///< `e when clock`
    Merge,     ///< The clock, then a branch for each of `names`, or two branches with no names
    Call,      ///< Of node `text`, with type arguments `types`
    Apply,     ///< An Instance or an Operation, and then the arguments
    Instance,  ///< `text<<...>>`, with a Static for each argument
    Static,    ///< What it spells of these: a value or a node, as the operand; a type
    Operation, ///< An operator as a node: the operand, with the inputs `names`
    Restart,   ///< The signal, and a call
    Activate,  ///< The clock, a call or restart, and any defaults; `condact` too
    List,      ///< `(a, b)`: several values, not one
    Tuple,
    Array,
    Repeat, ///< `e ^ n`
    Record, ///< Of type `types[0]`, with a value for each of `names`, and perhaps one for the rest
    Field,  ///< `e.text`
    Index,  ///< `e[i]` and `e.%i`
    Slice,  ///< `e[i..j]`, `e[i..j step k]`
    Bits,   ///< `e[high:low]`
    Concatenate, ///< `a | b`, `a ++ b`
    Update,      ///< The old value, an index or a field's name, and the new part
    Any,         ///< Some value of `types[0]`
    Choose,      ///< The same, as a function of what the type mentions
    Forall,      ///< Over `names` of `types`
    Exists,
    Empty,   ///< `{}@<T>`, or `map[]@<K, V>`
    Member,  ///< `e in s`
    Test,    ///< `text?(e)`
    Match,   ///< The value, and then each Pattern and its result
    Pattern, ///< A constructor `text` with patterns for its fields; or `_`; or the variable
             ///< `names[0]`
  };
  Kind kind = Variable;
  Operator op = Operator::None;
  SyntaxId id = 0;
  ir::Span at;    ///< The token that says most about it: the operator, the name, the literal.
  ir::Span whole; ///< From its first token to its last.
  llvm::StringRef text;
  llvm::ArrayRef<const Expr*> operands;
  llvm::ArrayRef<const TypeExpr*> types;
  llvm::ArrayRef<Name> names;

  const Expr& operator[](size_t i) const { return *operands[i]; }
  // Of a Call or an Apply.
  const Expr& callee() const { return kind == Apply ? *operands[0] : *this; }
  llvm::ArrayRef<const Expr*> arguments() const {
    return operands.drop_front(kind == Apply ? 1 : 0);
  }
  /// Of a callee.
  llvm::ArrayRef<const Expr*> statics() const {
    return operands.take_front(kind == Instance ? operands.size() : 0);
  }
};

/// A parameter, a local, a ghost or a constant.
struct Variable {
  Name name;
  const TypeExpr* type = nullptr; ///< Only a constant may have none.
  bool isConstant = false;
  const Expr* value = nullptr; ///< A constant's; with none, it is free.
  const Expr* clock = nullptr; ///< What follows `when`.
  ir::Span whole = {};         ///< Of a constant: its declaration, with any keyword.
  bool isAtom = false;         ///< A local that stands for a ModalAtom.
};

/// Something to assume or to check, under its label or else its text.
struct Condition {
  Name name; ///< At the whole expression.
  const Expr* expr = nullptr;
  bool isWeak = false, isLabelled = false;
  ir::Span start = {}; ///< The first word of its item.
};

struct Statement {
  enum Kind : uint8_t { Equation, Assertion, Property, Reachable, If, When, Frame };
  struct Defined {
    Name name;
    std::vector<Name> indices;  ///< Of a definition by index, `a[i][j] = ...`.
    const Expr* part = nullptr; ///< The selection, where only a part of `name` is defined.
  };
  struct Branch {
    const Expr* guard; ///< Null in an `else`, and in a frame's two parts: initial values, body.
    std::vector<Statement> body;
  };
  Kind kind = Equation;
  ir::Span at;
  std::vector<Defined> defined; ///< An equation's left side; a frame's variables.
  Condition condition;          ///< An equation's right side too.
  const Expr* provided = nullptr;
  const Expr* earliest = nullptr;
  const Expr* latest = nullptr;
  std::vector<Branch> branches;
  bool isAtom = false; ///< The equation of a local that stands for a ModalAtom.
};

struct Contract {
  struct Ghosts {
    std::vector<Variable> variables;
    const Expr* value;
  };
  struct Mode {
    Name name;
    std::vector<Condition> requirements, ensures;
  };
  struct Import {
    const Expr* call; ///< The inputs, then the outputs, as arguments.
  };
  std::vector<Variable> constants;
  std::vector<Ghosts> ghosts;
  std::vector<Condition> assumptions, guarantees;
  std::vector<Mode> modes;
  std::vector<Import> imports;
  std::vector<const Expr*> measure; ///< What `decreases`, in the order of the dictionary.
};

enum class StaticKind : uint8_t { Constant, Type, Node };

struct Node {
  enum Kind : uint8_t { Stateful, Function, ContractNode };
  Kind kind = Stateful;
  Name name;
  bool hasBody = false, isMain = false, isTransparent = false, isOpaque = false;
  bool isRecursive = false; ///< A `function rec` or a `lemma`.
  bool isBroken = false;    ///< It had a syntax error, so it has no body, locals or contract.
  bool hasSignature = true; ///< False if the error came before its inputs and outputs were read.
  bool isParameter = false; ///< Of another node. It has only inputs and outputs.
  bool hasClocks = false;   ///< It has a `when` that is not a whole branch of a `merge`.
  /// The kinds of the parameters in `<< >>`. Each is the next in the list of its kind.
  std::vector<StaticKind> statics;
  std::vector<Variable> constantParameters;
  std::vector<Node> nodeParameters;
  /// What `node m = n<<3>>;` stands for. With a profile, that is a call in the body instead.
  const Expr* alias = nullptr;
  std::vector<Name> typeParameters;
  std::vector<Variable> inputs, outputs, locals;
  std::optional<Contract> contract;
  std::vector<Statement> body;
  std::vector<ModalAnnotation> modal;
  std::vector<Name> environment; ///< The inputs that `--%REALIZABLE` lists.
  std::vector<Name> cored;       ///< The streams that `--%IVC` lists.
  Outline outline;

  bool hasClockedInterface() const {
    const auto isClocked = [](const Variable& each) { return each.clock != nullptr; };
    return llvm::any_of(inputs, isClocked) || llvm::any_of(outputs, isClocked);
  }
};

struct TypeDeclaration {
  Name name;
  std::vector<Name> parameters;
  const TypeExpr* type = nullptr; ///< Null for an abstract type.
  ir::Span whole = {};
};

/// A file and all that it includes.
struct Ast {
  std::vector<TypeDeclaration> types;
  std::vector<Variable> constants;
  std::vector<Node> nodes;
  std::vector<const TypeExpr*> enums;
  /// What declarations with a syntax error may have declared, as far as is known.
  std::vector<Name> broken;
  std::vector<ir::Span> includes; ///< The whole directives.
  bool hasSetSyntax = false;      ///< It has an `in`, or an empty set or map.
  bool isIncomplete = false;      ///< A file could not be read, or parsing gave up.
  SyntaxId exprCount = 0, typeExprCount = 0, nameCount = 0;

  // What the tree points into: the files, and its expressions, types, lists and composed texts.
  std::vector<ir::SourceRef> sources;
  llvm::BumpPtrAllocator arena;
};

} // namespace lusv::lustre
