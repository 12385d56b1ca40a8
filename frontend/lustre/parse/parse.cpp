#include "frontend/lustre/parse/parse.h"

#include "frontend/lustre/limits.h"
#include "frontend/lustre/parse/atoms.h"
#include "frontend/lustre/parse/reader.h"
#include "frontend/lustre/parse/tokens.h"
#include "frontend/syntax/parsing.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FileSystem.h>

#include <filesystem>

namespace lusv::lustre {
namespace {

namespace fs = std::filesystem;

class Files {
public:
  Files(ir::SourceRef root, const Options& options, Reporter& reporter, Ast& ast)
      : root_(std::move(root)), options_(options), reporter_(reporter), ast_(ast) {}

  void read(const ir::SourceRef& source) {
    seen_.insert(identity(source->name));
    ast_.sources.push_back(source);
    if (source->text.size() > limits::fileBytes)
      reporter_.overLimit({source}, "the file's size in bytes", limits::fileBytes);
    if (!syntax::expectText(source, reporter_.diagnostics)) {
      ast_.isIncomplete = true;
      return;
    }
    countTokens(source);
    open_.push_back(source->name);
    readFile(*source,
             {[&](ir::Span quoted) { include(quoted); }, [&] { return namesInvariant(); },
              options_.keepsBroken},
             reporter_, ast_);
    open_.pop_back();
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

  std::string pathOf(ir::Span quoted) const {
    const std::string name = quoted.text().drop_front().drop_back().str();
    std::string path = fs::path(quoted.file->name).parent_path() / name;
    for (const fs::path folder : options_.includeFolders)
      if (!llvm::sys::fs::exists(path) && llvm::sys::fs::exists((folder / name).string()))
        path = folder / name;
    return path;
  }

  /// Reads each file once, as a pipe must be.
  llvm::Expected<ir::SourceRef> load(const std::string& path) {
    if (ir::SourceRef known = loaded_.lookup(identity(path)))
      return known;
    std::optional<std::string> text =
        options_.unsaved ? options_.unsaved(identity(path)) : std::nullopt;
    llvm::Expected<ir::SourceRef> source = text ? ir::makeSource(path, std::move(*text))
                                                : ir::readSource(path, reporter_.cancellation);
    if (source)
      loaded_[identity(path)] = *source;
    return source;
  }

  void include(ir::Span quoted) {
    const std::string path = pathOf(quoted);
    const auto again = llvm::find_if(
        open_, [&](const std::string& each) { return identity(each) == identity(path); });
    if (again != open_.end())
      return reporter_.diagnostics.error(
          quoted, "these files include each other: " + llvm::join(again, open_.end(), " -> ") +
                      " -> " + path);
    if (seen_.contains(identity(path)))
      return;
    llvm::Expected<ir::SourceRef> source = load(path);
    if (source)
      return read(*source);
    reporter_.diagnostics.error(quoted, llvm::toString(source.takeError()));
    ast_.isIncomplete = true;
  }

  /// `check invariant (p);` is a call only if there is such a node, which any file may declare.
  bool namesInvariant() {
    if (!namesInvariant_) {
      llvm::StringSet<> searched{identity(root_->name)};
      namesInvariant_ = namesInvariant(*root_, searched);
    }
    return *namesInvariant_;
  }

  bool namesInvariant(const ir::SourceFile& source, llvm::StringSet<>& searched) {
    Tokens tokens(source, [](const antlr4::Token& token) {
      return token.getChannel() == antlr4::Token::DEFAULT_CHANNEL;
    });
    for (size_t i = 0; tokens.type(i) != antlr4::Token::EOF; ++i) {
      reporter_.cancellation.poll();
      tokens.window.seek(i);
      tokens.window.forget();
      if (tokens.text(i) == "invariant" && !opensProperty(tokens.text(i - 1)))
        return true;
      if (tokens.type(i) != LustreLexer::String || tokens.text(i - 1) != "include")
        continue;
      const std::string path = pathOf(tokens.at(i));
      if (!searched.insert(identity(path)).second)
        continue;
      // One that cannot be read is reported when its turn comes.
      const std::optional<ir::SourceRef> included = llvm::expectedToOptional(load(path));
      if (included && (*included)->text.size() <= limits::fileBytes &&
          namesInvariant(**included, searched))
        return true;
    }
    return false;
  }

  ir::SourceRef root_;
  const Options& options_;
  Reporter& reporter_;
  Ast& ast_;
  std::vector<std::string> open_;
  llvm::StringSet<> seen_;
  llvm::StringMap<ir::SourceRef> loaded_;
  std::optional<bool> namesInvariant_;
  size_t tokens_ = 0;
};

} // namespace

void parse(const ir::SourceRef& source, const Options& options, Reporter& reporter, Ast& ast) {
  Files(source, options, reporter, ast).read(source);
  for (const ModalAtom& atom : options.atoms)
    readAtom(atom, reporter, ast);
}

} // namespace lusv::lustre
