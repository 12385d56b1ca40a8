#include "tools/lsp/uses.h"

#include <filesystem>

namespace lusv::lsp {
namespace {

namespace fs = std::filesystem;

std::set<std::string> includersIn(const Buffers& buffers, const std::vector<std::string>& folders) {
  std::set<std::string> paths;
  for (const std::string& path : llvm::make_first_range(buffers.open))
    paths.insert(path);
  for (const std::string& folder : folders) {
    std::error_code error;
    for (fs::recursive_directory_iterator each(
             folder, fs::directory_options::skip_permission_denied, error);
         !error && each != fs::recursive_directory_iterator(); each.increment(error))
      if (each->path().filename().string().starts_with("."))
        each.disable_recursion_pending();
      else if (each->path().extension() == ".lus")
        paths.insert(canonical(each->path().string()));
  }
  std::erase_if(paths, [&](const std::string& path) {
    return !llvm::StringRef(buffers.source(path)->text).contains("include");
  });
  return paths;
}

llvm::Error refusal(const std::string& why) {
  return llvm::make_error<wire::LSPError>(why, wire::ErrorCode::RequestFailed);
}

} // namespace

Uses::Uses(const Buffers& buffers, const ModelOptions& options,
           const std::vector<std::string>& folders, const Program& program, const Symbol& symbol)
    : buffers_(buffers), options_(options),
      declaration_(program.path(symbol.at), program.range(symbol.at)),
      isField_(symbol.kind == Symbol::Field) {
  add(programs_.emplace(program.path({}), program).first->second);
  if (symbol.parent && !isField_ && symbol.kind != Symbol::Enumerator &&
      symbol.kind != Symbol::Mode)
    return;
  for (const std::string& path : includersIn(buffers, folders))
    if (!programs_.contains(path) &&
        !add(programs_.emplace(path, buffers.request(path, options)).first->second))
      programs_.erase(path);
}

bool Uses::add(const Program& program) {
  const std::vector<Symbol>& symbols = program.index.symbols;
  const auto found = llvm::find_if(symbols, [&](const Symbol& each) {
    return program.path(each.at) == declaration_.first &&
           program.range(each.at) == declaration_.second;
  });
  for (const Index::Mention& mention : program.index.mentions)
    if (mention.symbol == found - symbols.begin())
      ranges_[program.path(mention.at)].insert(program.range(mention.at));
  return found != symbols.end();
}

std::vector<wire::Location> Uses::locations(bool withDeclaration) const {
  std::vector<wire::Location> all;
  for (const auto& [path, ranges] : ranges_)
    for (const wire::Range& range : ranges)
      if (withDeclaration || std::pair(path, range) != declaration_)
        all.emplace_back(buffers_.uri(path), range);
  return all;
}

llvm::Expected<wire::WorkspaceEdit> Uses::rename(const std::string& name) const {
  if (!isName(name))
    return refusal("'" + name + "' is not a name");
  wire::WorkspaceEdit edit;
  Buffers after = buffers_;
  for (const auto& [path, ranges] : ranges_) {
    const ir::SourceRef source = buffers_.source(path);
    std::string text = source->text;
    for (const wire::Range& range : llvm::reverse(ranges)) {
      const size_t start = offsetOf(*source, range.start);
      text.replace(start, offsetOf(*source, range.end) - start, name);
      edit.changes[buffers_.uri(path).uri().str()].push_back({range, name});
    }
    after.open[path].source = ir::makeSource(path, std::move(text));
  }
  for (const auto& [path, program] : programs_) {
    if (isField_ && program.index.hasErrors)
      return refusal("fix the errors in '" + path + "' first, since they may hide uses of a field");
    const Index renamed = indexOf(after.request(path, options_));
    if ((renamed.hasErrors && !program.index.hasErrors) ||
        !std::ranges::equal(renamed.mentions, program.index.mentions, {}, &Index::Mention::symbol,
                            &Index::Mention::symbol))
      return refusal("renaming it to '" + name + "' would break '" + path +
                     "', or change its meaning");
  }
  return edit;
}

} // namespace lusv::lsp
