// Walks the syntax tree for the index.
#include "frontend/lustre/check/check.h"
#include "frontend/lustre/parse/parse.h"
#include "ir/stack.h"
#include "tools/liblusv/defaults.h"
#include "tools/liblusv/loaded.h"

#include <llvm/ADT/StringExtras.h>
#include <lusv/index.h>

namespace lusv {
namespace {

using namespace lustre;
using ir::Span;

class Indexer {
public:
  Indexer(const Ast& ast, const Resolution& names, const Checked* checked, Index& index)
      : ast_(ast), names_(names), checked_(checked), index_(index) {
    for (const ir::SourceRef& source : ast.sources) {
      files_[source.get()] = index.files.size();
      index.files.push_back({source->name, source->text});
    }
  }

  void run() {
    for (const TypeDeclaration& each : ast_.types) {
      Symbol& symbol = open(Symbol::Type, each.name, each.whole);
      symbol.declaration =
          "type " + each.name.text.str() +
          (each.type && each.type->kind != TypeExpr::Data ? " = " + each.type->written.str() : "");
      for (const Name& parameter : each.parameters)
        declare(Symbol::Bound, parameter);
      type(each.type);
    }
    for (const Variable& each : ast_.constants) {
      open(each.value ? Symbol::Constant : Symbol::FreeConstant, each.name, each.whole);
      variable(Symbol::Constant, each);
    }
    for (const Node& each : ast_.nodes)
      node(each);
    link();
  }

private:
  using Key = std::pair<const ir::SourceFile*, uint32_t>;
  static Key keyOf(const Span& at) { return {at.file, at.begin}; }
  static Span join(const Span& first, const Span& last) {
    return {first.file, first.begin, last.end};
  }

  Extent extent(const Span& at) const {
    const ir::Location first = at.file->locate(at.begin, at.end);
    const ir::Location last = at.file->locate(at.end, at.end);
    return {files_.at(at.file), {first.line, first.column, last.line, last.column}};
  }

  /// Variables may share a written type, so a name may come here more than once.
  Symbol& declare(Symbol::Kind kind, const Name& name) {
    const auto [entry, isNew] = declared_.try_emplace(keyOf(name.at), symbols_.size());
    if (isNew) {
      symbols_.push_back(
          {kind, name.text.str(), extent(name.at), extent(name.at), parent_, name.text.str()});
      mention(name.at, name.at);
      typed_.push_back(name.id < names_.ofNames.size() ? names_.of(name) : noDecl);
    }
    return symbols_[entry->second];
  }

  /// A declaration at the top level, which is the parent of those that follow.
  Symbol& open(Symbol::Kind kind, const Name& name, const Span& whole) {
    parent_.reset();
    Symbol& symbol = declare(kind, name);
    symbol.whole = extent(whole);
    parent_ = declared_.at(keyOf(name.at));
    return symbol;
  }

  void mention(const Span& at, const Span& declaration) {
    if (at.file && declaration.file)
      mentions_.try_emplace({files_.at(at.file), at.begin}, at, keyOf(declaration));
  }

  /// Only where the source spells the name, which it does not for what the parser makes up.
  void mention(Span at, DeclId id) {
    if (id == noDecl)
      return;
    const Name& name = names_[id].name;
    if (at.text() == name.text)
      mention(at, name.at);
  }

  void mentionField(const Span& at, const Expr& record) {
    const lustre::Type* type = checked_ ? checked_->ofExprs[record.id] : nullptr;
    if (!type)
      return;
    for (const lustre::Type* part :
         type->kind == lustre::Type::Data ? type->parts : std::vector{type})
      for (const Name& field : part->names)
        if (part->kind == lustre::Type::Record && field.text == at.text())
          mention(at, field.at);
  }

  void type(const TypeExpr* written) {
    if (!written)
      return;
    if (written->kind == TypeExpr::Named)
      mention(written->name.at, names_.of(*written));
    if (written->kind == TypeExpr::Self)
      guess(written->at);
    if (written->kind == TypeExpr::Refinement)
      declare(Symbol::Bound, written->name);
    const bool isRecord = written->kind == TypeExpr::Record;
    for (const auto [i, name] : llvm::enumerate(written->names)) {
      Symbol& symbol = declare(isRecord ? Symbol::Field : Symbol::Enumerator, name);
      if (isRecord)
        symbol.declaration = (name.text + ": " + written->parts[i]->written).str();
    }
    for (const TypeExpr* part : written->parts)
      type(part);
    for (const Expr* each : {written->first, written->second})
      expression(each);
    for (const Expr* each : written->defaults)
      expression(each);
  }

  void variable(Symbol::Kind kind, const Variable& each) {
    const bool isConstant = each.isConstant && kind != Symbol::Input;
    std::string& text = declare(isConstant ? Symbol::Constant : kind, each.name).declaration;
    text = (each.isConstant ? "const " : "") + each.name.text.str();
    const DeclId id = names_.of(each.name);
    if (each.type)
      text += ": " + each.type->written.str();
    else if (checked_ && id != noDecl)
      text += ": " + toString(*checked_->ofDeclarations[id]);
    if (each.clock)
      text += " when " + each.clock->whole.text().str();
    if (each.value)
      text += " = " + each.value->whole.text().str();
    type(each.type);
    expression(each.clock);
    expression(each.value);
  }

  void mode(const Expr& expr) {
    const Contract* contract = contract_;
    Span rest = expr.whole;
    const auto take = [&](const Name& name) {
      rest.begin += std::min(rest.text().find(name.text), rest.text().size());
      const uint32_t end = std::min<uint32_t>(rest.begin + name.text.size(), rest.end);
      mention({rest.file, std::exchange(rest.begin, end), end}, name.at);
    };
    const ModePath path = names_.modes.lookup(&expr);
    for (const auto [i, step] : llvm::enumerate(path)) {
      if (i + 1 == path.size())
        return take(contract->modes[step].name);
      const Node& imported = *names_.callee(*contract->imports[step].call);
      take(imported.name);
      contract = &*imported.contract;
    }
  }

  void expression(const Expr* expr, unsigned depth = 0, bool isActivated = false) {
    if (!expr)
      return;
    const bool isPath = expr->kind == Expr::Field || expr->kind == Expr::Index;
    Span at = expr->at;
    if (expr->kind == Expr::Last)
      at = {at.file, static_cast<uint32_t>(expr->whole.end - expr->text.size()), expr->whole.end};
    if (expr->kind == Expr::Field || (expr->kind == Expr::Update && expr->operands.size() > 1))
      mentionField(expr->kind == Expr::Field ? at : (*expr)[1].at, (*expr)[0]);
    mention(isPath ? expr->whole : at, names_.of(*expr));
    if (expr->kind == Expr::Mode)
      mode(*expr);
    for (const Name& name : expr->names) {
      if (expr->kind == Expr::Record)
        mentionField(name.at, *expr);
      else if (expr->kind == Expr::Merge)
        unresolved_.emplace_back(name.at, parent_);
      else if (expr->kind != Expr::Operation && names_.of(name) != noDecl)
        declare(Symbol::Bound, name);
    }
    const Node* callee = expr->kind == Expr::Call ? names_.callee(*expr) : nullptr;
    if (callee)
      calls_.emplace_back(keyOf(callee->name.at),
                          Index::Call{0, extent(expr->at), extent(expr->whole), depth, isActivated,
                                      isInAssertion_});
    for (const TypeExpr* written : expr->types)
      type(written);
    const bool activates = expr->kind == Expr::Activate && (*expr)[0].whole.text() != "true";
    for (const auto [i, operand] : llvm::enumerate(expr->operands))
      expression(operand, depth + (callee || (activates && i != 1) ? 1 : 0), activates && i == 1);
  }

  void item(Index::Item::Kind kind, const Span& start, const Condition& stated) {
    index_.items.push_back({kind, *parent_, extent(join(start, stated.expr->whole)),
                            extent(stated.expr->whole),
                            stated.isLabelled ? stated.name.text.str() : "", stated.isWeak});
    isInAssertion_ = kind == Index::Item::Assertion;
    expression(stated.expr);
    isInAssertion_ = false;
  }

  void statements(llvm::ArrayRef<Statement> all) {
    for (const Statement& each : all) {
      for (const Statement::Defined& defined : each.defined) {
        mention(defined.name.at, names_.of(defined.name));
        for (const Name& index : defined.indices)
          declare(Symbol::Bound, index);
        expression(defined.part);
      }
      if (each.condition.expr)
        item(each.kind == Statement::Equation    ? Index::Item::Equation
             : each.kind == Statement::Assertion ? Index::Item::Assertion
                                                 : Index::Item::Property,
             each.at, each.condition);
      expression(each.provided);
      for (const Statement::Branch& branch : each.branches) {
        expression(branch.guard);
        statements(branch.body);
      }
    }
  }

  void contract(const Contract& contract) {
    contract_ = &contract;
    for (const Variable& each : contract.constants)
      variable(Symbol::Constant, each);
    for (const Contract::Ghosts& ghosts : contract.ghosts) {
      for (const Variable& each : ghosts.variables)
        variable(Symbol::Local, each);
      item(Index::Item::Equation, ghosts.variables[0].name.at, {.expr = ghosts.value});
    }
    for (const Condition& each : contract.assumptions)
      item(Index::Item::Assumption, each.start, each);
    for (const Condition& each : contract.guarantees)
      item(Index::Item::Guarantee, each.start, each);
    for (const Contract::Mode& mode : contract.modes) {
      std::string& text = declare(Symbol::Mode, mode.name).declaration;
      text = "mode " + mode.name.text.str() + " (";
      index_.items.push_back({Index::Item::Mode, *parent_, extent(mode.name.at),
                              extent(mode.name.at), mode.name.text.str()});
      for (const Condition& each : llvm::concat<const Condition>(mode.requirements, mode.ensures)) {
        text += "\n  " + join(each.start, each.expr->whole).text().str() + ";";
        item(Index::Item::Mode, each.start, each);
      }
      text += "\n);";
    }
    for (const Contract::Import& each : contract.imports)
      expression(each.call);
    for (const Expr* each : contract.measure)
      expression(each);
  }

  void node(const Node& node) {
    const Outline& outline = node.outline;
    Symbol& symbol = open(node.kind == Node::ContractNode             ? Symbol::Contract
                          : node.kind == Node::Stateful               ? Symbol::Node
                          : outline.whole.text().starts_with("lemma") ? Symbol::Lemma
                                                                      : Symbol::Function,
                          node.name, outline.whole);
    symbol.hasBody = node.hasBody || node.alias;
    symbol.declaration =
        join(outline.whole, outline.profile.file ? outline.profile : node.name.at).text();
    if (node.contract) {
      symbol.contract = extent(outline.contract);
      symbol.declaration += "\n" + outline.contract.text().str();
    }
    for (const Name& each : node.typeParameters)
      declare(Symbol::Bound, each);
    for (const Node& each : node.nodeParameters)
      declare(Symbol::Bound, each.name);
    for (const Variable& each : llvm::concat<const Variable>(node.constantParameters, node.inputs))
      variable(Symbol::Input, each);
    for (const Variable& each : node.outputs)
      variable(Symbol::Output, each);
    for (const Variable& each : node.locals)
      variable(Symbol::Local, each);
    expression(node.alias);
    if (node.contract)
      contract(*node.contract);
    statements(node.body);
    for (const Name& each : llvm::concat<const Name>(node.environment, node.cored))
      unresolved_.emplace_back(each.at, parent_);
    for (const Name& each : node.cored)
      cored_.emplace(*parent_, each.text);
    for (const ModalAnnotation& each : node.modal) {
      const auto begin =
          static_cast<uint32_t>(ir::textAt(each.at).begin() - each.at.file->text.data());
      guess({each.at.file.get(), begin, static_cast<uint32_t>(begin + each.formula.size())}, true);
    }
    if (node.isBroken)
      guess(outline.whole);
  }

  /// By the text around it: a field's label, or in a formula a keyword or a relation.
  static bool isNoName(llvm::StringRef before, llvm::StringRef word, llvm::StringRef after,
                       bool isFormula) {
    const size_t brace = before.find_last_of("{}");
    const bool isBraced = brace != llvm::StringRef::npos && before[brace] == '{';
    before = before.rtrim();
    after = after.ltrim();
    if (isFormula && !isBraced)
      return before.ends_with("<") || before.ends_with("[") ||
             llvm::is_contained({"true", "false", "begin", "end"}, word.lower());
    return !isFormula && isBraced && (before.ends_with("{") || before.ends_with(";")) &&
           (after.starts_with(":=") || (after.starts_with("=") && !after.starts_with("=>")));
  }

  /// Takes each word of a text that has no tree, but for those in comments and strings.
  void guess(const Span& span, bool isFormula = false) {
    constexpr size_t lookBack = 2000;
    const auto isLetter = [](char c) { return llvm::isAlnum(c) || c == '_'; };
    for (llvm::StringRef rest = span.text(); !rest.empty();) {
      const uint32_t begin = span.end - rest.size();
      const llvm::StringRef word = rest.take_while(isLetter), two = rest.take_front(2);
      const bool isMarked = rest.size() > 2 && llvm::is_contained("%@!", rest[2]);
      const char* end = rest[0] == '"' ? "\""
                        : isMarked     ? nullptr
                        : two == "--"  ? "\n"
                        : two == "(*"  ? "*)"
                        : two == "/*"  ? "*/"
                                       : nullptr;
      if (!word.empty() && !isNoName(span.text().drop_back(rest.size()).take_back(lookBack), word,
                                     rest.substr(word.size()), isFormula))
        unresolved_.emplace_back(Span{span.file, begin, static_cast<uint32_t>(begin + word.size())},
                                 parent_);
      rest = end              ? rest.drop_front().split(end).second
             : rest[0] == '.' ? rest.drop_front().drop_while(isLetter)
                              : rest.drop_front(std::max<size_t>(word.size(), 1));
    }
  }

  void addFields(uint32_t symbol, const lustre::Type& whole) {
    const lustre::Type* type = &whole;
    while (type->kind == lustre::Type::Array)
      type = type->parts[0];
    if (type->kind != lustre::Type::Record || !symbols_[symbol].fields.empty())
      return;
    for (const auto [name, part] : llvm::zip(type->names, type->parts)) {
      if (const auto field = declared_.find(keyOf(name.at)); field != declared_.end()) {
        symbols_[symbol].fields.push_back(field->second);
        addFields(field->second, *part);
      }
    }
  }

  void link() {
    std::map<std::pair<std::optional<uint32_t>, std::string>, Key> byName;
    for (const auto& [key, position] : declared_) {
      Symbol& symbol = symbols_[position];
      if (symbol.kind != Symbol::Field && symbol.kind != Symbol::Bound &&
          symbol.kind != Symbol::Mode)
        byName[{symbol.kind == Symbol::Enumerator ? std::nullopt : symbol.parent, symbol.name}] =
            key;
      symbol.isCored = symbol.parent && cored_.contains({*symbol.parent, symbol.name});
      if (!checked_ || typed_[position] == noDecl)
        continue;
      const lustre::Type& type = *checked_->ofDeclarations[typed_[position]];
      symbol.isRefined = type.needsProof || type.hasSubrange;
      addFields(position, type);
    }
    for (const auto& [at, parent] : unresolved_)
      for (const std::optional<uint32_t> scope : {parent, {}})
        if (const auto found = byName.find({scope, at.text().str()}); found != byName.end())
          mentions_.try_emplace({files_.at(at.file), at.begin}, at, found->second);
    for (const auto& [at, key] : llvm::make_second_range(mentions_))
      if (const auto found = declared_.find(key); found != declared_.end())
        index_.mentions.push_back({extent(at), found->second});
    for (auto& [key, call] : calls_)
      if (const auto found = declared_.find(key); found != declared_.end())
        index_.calls.emplace_back(call).callee = found->second;
    index_.symbols.assign(std::move_iterator(symbols_.begin()), std::move_iterator(symbols_.end()));
  }

  const Ast& ast_;
  const Resolution& names_;
  const Checked* checked_;
  Index& index_;
  llvm::DenseMap<const ir::SourceFile*, uint32_t> files_;
  std::deque<Symbol> symbols_;
  std::vector<DeclId> typed_; ///< By symbol.
  llvm::DenseMap<Key, uint32_t> declared_;
  std::map<std::pair<uint32_t, uint32_t>, std::pair<Span, Key>> mentions_;
  std::vector<std::pair<Span, std::optional<uint32_t>>> unresolved_; ///< To look up by name.
  std::vector<std::pair<Key, Index::Call>> calls_;
  std::set<std::pair<uint32_t, std::string>> cored_;

  std::optional<uint32_t> parent_;
  const Contract* contract_ = nullptr;
  bool isInAssertion_ = false;
};

/// Checking takes a broken node to be empty, so its parts are set aside meanwhile.
std::unique_ptr<Checked> checkWhole(Ast& ast, const Resolution& names, const Options& options,
                                    Reporter& reporter) {
  std::vector<Node> aside(ast.nodes.size());
  const auto exchange = [&] {
    for (const auto [node, parts] : llvm::zip(ast.nodes, aside)) {
      if (!node.isBroken)
        continue;
      node.body.swap(parts.body);
      node.contract.swap(parts.contract);
    }
  };
  exchange();
  std::unique_ptr<Checked> checked = lustre::check(ast, names, options, reporter);
  exchange();
  return checked;
}

} // namespace

Index indexOf(const LoadRequest& request) {
  Index index{.hasErrors = true};
  ir::Diagnostics diagnostics;
  const backend::Limits limits{.deadline = detail::deadlineIn(request.timeoutSeconds),
                               .interrupt = request.interrupt};
  try {
    Options options = detail::lustreOptions(diagnostics, request.model);
    options.keepsBroken = true;
    Reporter reporter(options.dialect, diagnostics);
    reporter.cancellation = detail::cancelsAt(limits);
    const ir::SourceRef source =
        request.text ? ir::makeSource(request.path, *request.text)
                     : detail::readFile(request.path, diagnostics, reporter.cancellation);
    ir::onLargeStack([&] {
      Ast ast;
      parse(source, options, reporter, ast);
      const Resolution names = resolve(ast, reporter);
      const std::unique_ptr<Checked> checked =
          names.isRecursive ? nullptr : checkWhole(ast, names, options, reporter);
      Indexer(ast, names, checked.get(), index).run();
    });
    index.hasErrors = diagnostics.hasErrors();
    return index;
  } catch (const detail::Refusal&) {
    return index;
  } catch (const OverLimit&) {
    return index;
  } catch (const ir::Cancelled&) {
    return index;
  }
}

} // namespace lusv
