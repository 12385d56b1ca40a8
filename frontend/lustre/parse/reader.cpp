#include "frontend/lustre/parse/reader.h"

#include "frontend/lustre/limits.h"
#include "frontend/lustre/parse/builder.h"
#include "frontend/lustre/parse/recovery.h"
#include "frontend/syntax/predictors.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>

namespace lusv::lustre {
namespace {

using P = LustreParser;
using antlr4::Token;

class Reader {
public:
  Reader(const ir::SourceFile& source, Surroundings surroundings, Reporter& reporter, Ast& ast)
      : source_(source), surroundings_(surroundings), reporter_(reporter), ast_(ast),
        tokens_(source, [this](const Token& token) { return keeps(token); }),
        parser_(&tokens_.window), builder_(source, reporter, ast),
        recovery_(tokens_, reporter, ast) {
    parser_.removeErrorListeners();
    parser_.setErrorHandler(std::make_shared<syntax::StopAtError>());
    // `with (c) then` is a call only where an `if` around it waits for that `then`.
    syntax::speedUp(parser_, P::With);
    parser_.onDescent = [this](size_t depth) {
      if (depth > limits::nesting)
        reporter_.overLimit(tokens_.at(here()), "the nesting here", limits::nesting);
    };
  }

  void read() {
    try {
      while (tokens_.type(here()) != Token::EOF)
        declaration();
    } catch (const syntax::GaveUp&) {
      ast_.isIncomplete = true;
    }
    llvm::move(types_, std::back_inserter(ast_.types));
    llvm::move(constants_, std::back_inserter(ast_.constants));
    llvm::move(nodes_, std::back_inserter(ast_.nodes));
  }

private:
  size_t here() { return tokens_.window.index(); }
  bool sees(std::initializer_list<llvm::StringRef> words) { return tokens_.isOneOf(here(), words); }
  bool takes(std::initializer_list<llvm::StringRef> words) {
    const bool found = sees(words);
    if (found)
      tokens_.window.consume();
    return found;
  }
  ir::Span lastTaken() { return tokens_.at(here() - 1); }
  bool isOver() { return isSkipped_ || tokens_.startsDeclaration(here()); }

  /// Sees each token once, as it is made, and says whether the parser is to see it.
  bool keeps(const Token& token) {
    reporter_.cancellation.poll();
    const ir::Span at = syntax::span(source_, token);
    if (token.getChannel() == Token::HIDDEN_CHANNEL) {
      warnOfNearMiss(at, token.getType() == P::Spaced);
      return false;
    }
    const llvm::StringRef before = std::exchange(lastToken_, at.text());
    return lastToken_ != "invariant" || !opensProperty(before) || surroundings_.namesInvariant();
  }

  void warnOfNearMiss(ir::Span at, bool isSpaced) {
    const llvm::StringRef text = at.text();
    at.end = at.begin + text.split('\n').first.rtrim().size();
    if (!text.starts_with("--") && !text.ends_with(text[0] == '(' ? "*)" : "*/")) {
      reporter_.diagnostics.error(at, "this comment is never closed");
      throw syntax::GaveUp();
    }
    if (isSpaced)
      reporter_.diagnostics.warning(
          at, "this is a comment, not an annotation; remove the space after '" +
                  text.take_front(2) + "' to make it one");
    else if (text[2] == '%' && text.size() > 3 && llvm::isAlpha(text[3]))
      reporter_.diagnostics.warning(
          at, "unknown annotation, read as a comment; the known ones are "
              "PROPERTY, MAIN, IVC, REALIZABLE and MODAL, which ends at a ';'");
    else if (text.starts_with("--@") && text.size() > 3 && llvm::isAlpha(text[3]))
      reporter_.diagnostics.warning(at, "this is read as a comment; after '--@', a contract item "
                                        "has its keyword and then a space");
  }

  /// Parses by the rule and builds the result. Returns false if either reported an error.
  template <class Context, class Build>
  bool part(Context* (P::*rule)(), Build build) {
    tokens_.window.forget();
    parser_.getErrorHandler()->reset(&parser_);
    const llvm::scope_exit release([&] { parser_.getTreeTracker().reset(); });
    const size_t start = here();
    const size_t enums = ast_.enums.size();
    try {
      Context* context = (parser_.*rule)();
      if (attempt([&] { build(context); }))
        return true;
    } catch (const syntax::SyntaxError& error) {
      isSkipped_ = recovery_.recover(start, error);
    }
    ast_.enums.resize(enums);
    recovery_.loseEnumValues(start);
    isBroken_ = true;
    return false;
  }

  /// For a token that starts no part.
  void unexpected(llvm::StringRef expected, bool losesDeclaration = false) {
    std::string message = syntax::unexpected(parser_, *tokens_.window.LT(1));
    if (!expected.empty())
      message += "; expected " + expected.str();
    isSkipped_ = recovery_.recover(here(), {here(), message}, losesDeclaration);
    isBroken_ = true;
  }

  /// Whether a run of types, constants or variables has one more.
  bool goesOn(bool areGlobal) {
    return !isOver() && (tokens_.isName(here()) || (!areGlobal && sees({"("}))) &&
           !tokens_.startsConstants(here());
  }

  /// Gives what was declared from the `first` on its extent: from `start` to the last token taken.
  template <class Declared>
  void delimit(std::vector<Declared>& all, size_t first, ir::Span start) {
    for (Declared& each : llvm::drop_begin(all, first))
      each.whole = {&source_, start.begin, lastTaken().end};
  }

  void declaration() {
    const size_t types = types_.size(), constants = constants_.size(), nodes = nodes_.size();
    const ir::Span start = tokens_.at(here());
    readDeclaration();
    delimit(types_, types, start);
    delimit(constants_, constants, start);
    if (nodes_.size() > nodes)
      nodes_.back().outline.whole = {&source_, start.begin, lastTaken().end};
  }

  void readDeclaration() {
    isBroken_ = isSkipped_ = false;
    if (sees({"include"})) {
      ir::Span quoted;
      if (part(&P::include, [&](P::IncludeContext* context) {
            quoted = syntax::span(source_, *context->String()->getSymbol());
            ast_.includes.push_back({&source_, syntax::span(source_, *context->start).begin,
                                     syntax::span(source_, *context->stop).end});
          }))
        surroundings_.include(quoted);
      else
        ast_.isIncomplete = true;
    } else if (takes({"type"})) {
      run([&] {
        return part(&P::typeDeclaration, [&](auto* context) { builder_.declare(context, types_); });
      });
    } else if (const size_t start = here(); takes({"datatype"})) {
      if (!part(&P::datatype, [&](auto* context) { builder_.declare(context, types_); }))
        recovery_.loseNames(start);
    } else if (tokens_.startsConstants(here())) {
      constants(constants_, true);
    } else if (sees({"node", "function", "contract", "lemma", "opaque", "transparent"}) ||
               (sees({"extern", "unsafe"}) && isOver())) {
      node();
    } else {
      unexpected("", true);
    }
  }

  /// One or more declarations after their keyword.
  void run(llvm::function_ref<bool()> readOne, bool areGlobal = true) {
    for (bool isFirst = true; isFirst || goesOn(areGlobal); isFirst = false)
      if (const size_t start = here(); !readOne() && areGlobal && !isSkipped_)
        recovery_.loseDeclared(start);
  }

  void constants(std::vector<Variable>& into, bool areGlobal) {
    const bool areFree = sees({"param"});
    tokens_.window.consume();
    const auto build = [&](P::ConstantContext* context) {
      if (areFree && (context->value || !context->type()))
        reporter_.fail(syntax::span(source_, *context->start), "a 'param' has a type and no value");
      builder_.declare(context, into);
    };
    run([&] { return part(&P::constant, build); }, areGlobal);
  }

  void node() {
    Node node;
    const bool isImported = heading(node);
    if (node.kind == Node::ContractNode) {
      if (opens())
        items(node, {"tel"});
      takes({";", "."});
    } else if (!node.alias) {
      if (!isSkipped_ && takes({"con"}))
        items(node, {"noc"});
      else if (!isSkipped_ && takes({"(*@contract", "/*@contract"}))
        items(node, {"*)", "*/"});
      node.outline.contractEnd = lastTaken();
      node.outline.body = {&source_, lastTaken().end, lastTaken().end};
      if (!node.hasBody &&
          hasBody(node.isRecursive || (node.kind == Node::Stateful && !isImported)))
        body(node);
    }

    const llvm::StringRef name = node.name.text;
    isBroken_ =
        isBroken_ || !attempt([&] {
          if (isImported && (node.hasBody || node.alias))
            reporter_.fail(node.name.at, "'" + name + "' is imported, so it cannot have a body");
          if (node.kind == Node::Stateful && !isImported && !node.hasBody && !node.alias)
            reporter_.fail(node.name.at,
                           "node '" + name +
                               "' has no body; give it one, or declare it 'node imported'");
        });
    if (isBroken_) {
      node.isBroken = true;
      node.hasBody = false;
    } else {
      builder_.finish(node);
    }
    if (isBroken_ && !surroundings_.keepsBroken) {
      node.locals = {};
      node.contract.reset();
      node.body = {};
      node.modal = {};
    }
    if (!name.empty())
      nodes_.push_back(std::move(node));
  }

  /// Returns whether the node is imported.
  bool heading(Node& node) {
    const auto takesExtern = [&] {
      if (sees({"extern"}))
        node.outline.imported.push_back(tokens_.at(here()));
      return takes({"extern"});
    };
    bool isImported = takesExtern();
    // What has side effects need not give equal outputs for equal inputs.
    const bool isUnsafe = takes({"unsafe"});
    isImported |= takesExtern();
    const size_t kind = here() + (sees({"opaque", "transparent"}) ? 1 : 0);
    node.kind = tokens_.isOneOf(kind, {"function", "lemma"}) && !isUnsafe ? Node::Function
                : tokens_.text(kind) == "contract"                        ? Node::ContractNode
                                                                          : Node::Stateful;
    node.hasSignature = part(&P::heading, [&](P::HeadingContext* context) {
      isImported |= context->imported != nullptr;
      if (context->imported)
        node.outline.imported.push_back(syntax::span(source_, *context->imported));
      builder_.heading(context, node);
    });
    if (node.hasSignature)
      return isImported;
    node = {.kind = node.kind, .name = node.name, .hasSignature = false};
    const size_t name = kind + (tokens_.isOneOf(kind + 1, {"imported", "rec"}) ? 2 : 1);
    if (node.name.text.empty() && tokens_.isName(name))
      node.name = builder_.name(tokens_.text(name), tokens_.at(name));
    return isImported;
  }

  /// Constants after a heading are the node's own only if its body comes after them.
  bool hasBody(bool needsOne) {
    if (isOver())
      return false;
    if (tokens_.startsConstants(here()))
      return !tokens_.startsDeclaration(tokens_.nextLandmark(here()));
    return needsOne || isBroken_ || sees({"var", "let"});
  }

  /// Takes a `let`, or else moves on to the next `var`, `let` or declaration.
  bool opens() {
    if (takes({"let"}))
      return true;
    if (!isBroken_)
      unexpected("'let'");
    if (!isSkipped_)
      recovery_.skipTo(tokens_.nextLandmark(here()));
    return takes({"let"});
  }

  void items(Node& node, std::initializer_list<llvm::StringRef> closers) {
    Contract& contract = node.contract.emplace();
    node.outline.contract = lastTaken();
    const llvm::scope_exit close([&] { node.outline.contract.end = lastTaken().end; });
    while (!isSkipped_ && !takes(closers)) {
      if (isOver() || sees({"let"})) {
        if (!std::exchange(isBroken_, true))
          reporter_.diagnostics.error(tokens_.at(here()),
                                      syntax::unexpected(parser_, *tokens_.window.LT(1)) +
                                          "; expected '" + *closers.begin() + "'");
        return;
      }
      part(&P::item, [&](auto* context) { builder_.item(context, contract); });
    }
  }

  void body(Node& node) {
    while (!isSkipped_) {
      if (takes({"var"})) {
        // `var const c: int;` is a section of constants alone.
        if (!sees({"const"}))
          run(
              [&] {
                return part(&P::local, [&](auto* context) {
                  builder_.variables(context->entry(), node.locals);
                });
              },
              false);
      } else if (tokens_.startsConstants(here())) {
        constants(node.locals, false);
      } else if (opens()) {
        node.hasBody = true;
        node.outline.let = lastTaken();
        statements(node);
        node.outline.body.end = lastTaken().end;
        return;
      } else if (isOver()) {
        return;
      }
    }
  }

  /// `check [x + 1] = a;` could also be read as the equation of an element.
  bool checksArray() {
    const size_t i = here();
    return sees({"check"}) && tokens_.text(i + 1) == "[" &&
           (tokens_.text(i + 3) != "]" ||
            (tokens_.type(i + 2) != P::Integer && !tokens_.isName(i + 2)));
  }

  void statements(Node& node) {
    bool isInBlock = false; // An error has left the rest of a block to be read without its start.
    while (!isSkipped_) {
      if (takes({"tel"})) {
        node.outline.tel = lastTaken();
        takes({";", "."});
        if (!isInBlock || isOver() || tokens_.startsConstants(here()))
          return;
      } else if (isInBlock && takes({"elsif", "|"})) {
        part(&P::branch, [](auto* /*context*/) {});
      } else if (checksArray()) {
        part(&P::property, [&](auto* context) { node.body.push_back(builder_.property(context)); });
      } else if (!isInBlock || !takes({"else", "fi", "end", "otherwise", ":", "let"})) {
        const bool isBlock = sees({"if", "when", "cond", "frame"});
        if (isOver())
          return unexpected("'tel'");
        if (!part(&P::statement,
                  [&](auto* context) { builder_.statement(context, node, node.body); }))
          isInBlock |= isBlock;
      }
    }
  }

  const ir::SourceFile& source_;
  Surroundings surroundings_;
  Reporter& reporter_;
  Ast& ast_;
  llvm::StringRef lastToken_;
  Tokens tokens_;
  P parser_;
  Builder builder_;
  Recovery recovery_;

  // Of the declaration being read: it had an error, and recovery has moved past all of it.
  bool isBroken_ = false, isSkipped_ = false;
  // These wait for the end of the file, since an `include` may still come.
  std::vector<TypeDeclaration> types_;
  std::vector<Variable> constants_;
  std::vector<Node> nodes_;
};

} // namespace

bool opensProperty(llvm::StringRef token) {
  return token == "check" || token.ends_with("%PROPERTY") ||
         (token.ends_with("!PROPERTY") && !llvm::isAlpha(token[0]));
}

void readFile(const ir::SourceFile& source, Surroundings surroundings, Reporter& reporter,
              Ast& ast) {
  Reader(source, surroundings, reporter, ast).read();
}

} // namespace lusv::lustre
