#include "frontend/lustre/parse/parse.h"

#include "frontend/lustre/limits.h"
#include "frontend/lustre/parse/builder.h"

#include <LustreLexer.h>
#include <llvm/ADT/StringExtras.h>

#include <filesystem>
#include <llvm/Support/FileSystem.h>

namespace lusv::lustre {
namespace {

namespace fs = std::filesystem;
using P = LustreParser;
using antlr4::Token;

/// The construct that starts at these tokens, if it is one that lusv does not read.
const char* unsupported(const std::string& word, const Token& next) {
  const std::string following = next.getText();
  const bool named = next.getType() == P::Name;
  if ((word == "datatype" && named) || (word == "match" && (named || following == "(")))
    return "algebraic datatypes are";
  if (word == "map" && (following == "<" || following == "["))
    return "maps are";
  if (word == "set" && following == "<")
    return "sets are";
  if (word == "in" && (named || following == "{"))
    return "sets and maps are";
  if ((word == "rec" || word == "decreases" || word == "lemma") && named)
    return "recursive functions and lemmas are";
  if (word == "automaton" && (named || following == "initial"))
    return "automata are";
  if ((word == "package" || word == "model") && named)
    return "Lustre V6 packages are";
  if (word == "fby")
    return "'fby' (write 'a -> pre b') is";
  if (word == "current" && named)
    return "'current' is";
  if (word == "assuming")
    return "'assuming' is";
  return nullptr;
}

/// Looks for what a file that does not parse was trying to say. Returns whether it found anything.
bool explainFailure(const ir::SourceRef& source, const std::vector<Token*>& tokens,
                    uint32_t firstErrorLine, ir::Diagnostics& diagnostics) {
  llvm::StringSet<> named;
  bool explainsFirstError = false;
  std::vector<std::pair<const Token*, const char*>> found;
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i]->getType() == P::Unclosed && tokens[i]->getLine() <= firstErrorLine) {
      diagnostics.error(syntax::locate(source, *tokens[i]), "this comment is never closed");
      return true;
    }
    const char* what = unsupported(tokens[i]->getText(), *tokens[i + 1]);
    explainsFirstError |= what && tokens[i]->getLine() <= firstErrorLine;
    if (what && named.insert(what).second)
      found.emplace_back(tokens[i], what);
  }
  if (explainsFirstError)
    for (const auto& [token, what] : found)
      diagnostics.error(syntax::locate(source, *token), llvm::Twine(what) + " not supported");
  return explainsFirstError;
}

void warnOfNearMisses(const ir::SourceRef& source, const std::vector<Token*>& tokens,
                      ir::Diagnostics& diagnostics) {
  for (const Token* token : tokens) {
    if (token->getChannel() != Token::HIDDEN_CHANNEL)
      continue;
    const std::string text = token->getText();
    const ir::Location at = syntax::locate(source, *token);
    const bool isLine = text.starts_with("--");
    if (!isLine && !text.ends_with(text[0] == '(' ? "*)" : "*/"))
      diagnostics.error(at, "this comment is never closed");
    else if (token->getType() == P::Spaced)
      diagnostics.warning(at, "this is a comment, not an annotation; remove the space after '" +
                                  text.substr(0, 2) + "' to make it one");
    else if (text[2] == '%' && text.size() > 3 && llvm::isAlpha(text[3]))
      diagnostics.warning(at, "unknown annotation, read as a comment; the known ones are "
                              "PROPERTY, MAIN, IVC, REALIZABLE and MODAL, which ends at a ';'");
  }
}

class Files {
public:
  Files(const Options& options, Reporter& reporter, Ast& ast)
      : options_(options), reporter_(reporter), ast_(ast) {}

  void read(const ir::SourceRef& source) {
    ir::Diagnostics& diagnostics = reporter_.diagnostics;
    seen_.insert(identity(source->name));
    if (source->text.size() > limits::fileBytes)
      reporter_.overLimit({source}, "the file's size in bytes", limits::fileBytes);
    if (!syntax::expectText(source, diagnostics))
      return;
    countTokens(source);

    ir::Diagnostics errors;
    syntax::Pipeline<LustreLexer, P> pipeline(source, errors, limits::syntaxErrors);
    pipeline.parser.onDescent = [&](size_t depth) {
      if (depth > limits::nesting)
        reporter_.overLimit(syntax::locate(source, *pipeline.parser.getCurrentToken()),
                            "the nesting here", limits::nesting);
    };
    P::FileContext* file = nullptr;
    try {
      file = pipeline.parser.file();
    } catch (const syntax::GaveUp&) {
      pipeline.tokens().fill();
    }
    const std::vector<Token*> tokens = pipeline.tokens().getTokens();
    warnOfNearMisses(source, tokens, diagnostics);
    if (!errors.hasErrors())
      return declare(source, file);
    if (!explainFailure(source, tokens, errors.all()[0].location.line, diagnostics))
      for (const ir::Diagnostic& error : errors.all())
        diagnostics.error(error.location, error.message);
  }

private:
  /// A quick count that is close to the lexer's, before that spends the memory.
  void countTokens(const ir::SourceRef& source) {
    uint32_t line = 1;
    bool inWord = false;
    for (const char c : source->text) {
      const bool isLetter = llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c);
      line += c == '\n' ? 1 : 0;
      tokens_ += llvm::isSpace(c) || (isLetter && inWord) ? 0 : 1;
      inWord = isLetter;
      if (tokens_ > limits::tokens)
        reporter_.overLimit({source, line}, "the number of words and signs", limits::tokens);
    }
  }

  static std::string identity(const std::string& path) {
    std::error_code unreadable; // Reading the file reports it.
    return fs::weakly_canonical(path, unreadable).string();
  }

  void declare(const ir::SourceRef& source, P::FileContext* file) {
    open_.push_back(source->name);
    for (P::IncludeContext* context : file->include())
      attempt([&] { include(source, *context->String()->getSymbol()); });
    open_.pop_back();
    Builder builder(source, options_.dialect, reporter_, ast_);
    for (P::TypeDeclarationContext* context : file->typeDeclaration())
      attempt([&] { builder.declare(context); });
    for (P::ConstantsContext* constants : file->constants())
      for (P::ConstantContext* context : constants->constant())
        attempt([&] { builder.declare(context, ast_.constants); });
    for (P::NodeContext* context : file->node())
      attempt([&] { builder.declare(context); });
  }

  void include(const ir::SourceRef& from, const Token& quoted) {
    const ir::Location at = syntax::locate(from, quoted);
    const std::string text = quoted.getText();
    const std::string name = text.substr(1, text.size() - 2);
    std::string path = fs::path(from->name).parent_path() / name;
    for (const fs::path folder : options_.includeFolders)
      if (!llvm::sys::fs::exists(path) && llvm::sys::fs::exists((folder / name).string()))
        path = folder / name;
    const auto again = llvm::find_if(
        open_, [&](const std::string& each) { return identity(each) == identity(path); });
    if (again != open_.end())
      reporter_.fail(at, "these files include each other: " +
                             llvm::join(again, open_.end(), " -> ") + " -> " + path);
    if (seen_.contains(identity(path)))
      return;
    llvm::Expected<ir::SourceRef> source = ir::readSource(path);
    if (!source)
      reporter_.fail(at, llvm::toString(source.takeError()));
    read(*source);
  }

  const Options& options_;
  Reporter& reporter_;
  Ast& ast_;
  std::vector<std::string> open_;
  llvm::StringSet<> seen_;
  size_t tokens_ = 0;
};

} // namespace

void parse(const ir::SourceRef& source, const Options& options, Reporter& reporter, Ast& ast) {
  Files(options, reporter, ast).read(source);
}

} // namespace lusv::lustre
