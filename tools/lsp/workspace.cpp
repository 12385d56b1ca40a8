#include "tools/lsp/workspace.h"

#include "tools/formats/text.h"

#include <llvm/Support/Path.h>

namespace lusv::lsp {
namespace {

using Severity = wire::DiagnosticSeverity;

/// The line that names the file, or else the first that includes any.
wire::Range includeOf(const ir::SourceFile& source, const std::string& path) {
  const llvm::StringRef text = source.text;
  size_t at = text.find((llvm::sys::path::filename(path) + "\"").str());
  at = at == llvm::StringRef::npos ? text.find("include") : at;
  const unsigned line = at == llvm::StringRef::npos ? 1 : source.locate(at, at).line;
  return toRange(source, line, 1, source.line(line).size());
}

} // namespace

void Workspace::put(const std::string& path, Buffers::Buffer buffer) {
  buffers_.open[path] = std::move(buffer);
  documents_[path];
  changed(path);
}

void Workspace::close(const std::string& path) {
  if (!documents_.contains(path))
    return;
  reader_.cancel(path);
  verifier_.cancel(path);
  Document closed = std::move(documents_.extract(path).mapped());
  replace(path, closed.errors, {});
  replace(path, closed.verdicts, {});
  const ir::SourceRef last = buffers_.open.extract(path).mapped().source;
  if (last->text != buffers_.source(path)->text)
    changed(path);
}

void Workspace::changed(const std::string& path, bool isNewFile) {
  for (auto& [own, document] : documents_) {
    const bool isAffected = own == path || document.includes.contains(path);
    if (!isAffected && !(isNewFile && !document.errors.empty()))
      continue;
    document.program.reset();
    read(own);
    if (!isAffected || !document.verification)
      continue;
    verifier_.cancel(own);
    document.verification.reset();
    if (!document.verdicts.empty())
      replace(own, document.verdicts, {});
    listener_.verificationChanged();
  }
}

/// A job hears of an included file before it reads it, so no later change to that is missed.
LoadRequest Workspace::request(const std::string& path, const std::atomic<bool>& isCancelled,
                               std::set<std::string>& includes) {
  const std::scoped_lock held(lock_);
  LoadRequest load{path, buffers_.source(path)->text, settings_.request.model, {}, &isCancelled};
  load.model.unsaved = [this, path, &includes](const std::string& included) {
    const std::scoped_lock heldAgain(lock_);
    includes.insert(included);
    if (const auto document = documents_.find(path); document != documents_.end())
      document->second.includes.insert(included);
    return buffers_.unsaved(included);
  };
  return load;
}

void Workspace::read(const std::string& path) {
  reader_.start(path, [this, path](const std::atomic<bool>& isCancelled) {
    std::optional<LoadedModel> model;
    std::set<std::string> includes;
    std::vector<Diagnostic> said;
    try {
      said = model.emplace(request(path, isCancelled, includes)).diagnostics();
    } catch (const std::exception& error) {
      said = {formats::placeless("error", std::string("internal error: ") + error.what())};
    }
    // That is no fault in a file of types and constants.
    std::erase_if(said,
                  [](const Diagnostic& each) { return each.message == "the file has no node"; });
    const std::scoped_lock held(lock_);
    if (isCancelled)
      return;
    documents_.at(path).includes = std::move(includes);
    replace(path, documents_.at(path).errors, place(path, said));
  });
}

void Workspace::verify(const std::string& path, const std::string& node, bool isRealizability) {
  const auto update = [this, path](const std::atomic<bool>& isCancelled,
                                   const std::function<void(Verification&)>& change, bool isNews) {
    const std::scoped_lock held(lock_);
    if (isCancelled)
      return;
    Document& document = documents_.at(path);
    change(*document.verification);
    if (isNews)
      replace(path, document.verdicts, place(path, document.verification->marks()));
    if (document.verification->report)
      listener_.verificationChanged();
  };
  verifier_.start(path, [=, this](const std::atomic<bool>& isCancelled) {
    std::set<std::string> includes;
    LoadRequest load = request(path, isCancelled, includes);
    CheckRequest asked = settings_.request;
    std::tie(asked.path, asked.text, asked.model) = std::tie(load.path, load.text, load.model);
    asked.model.node = node;
    asked.interrupt = &isCancelled;
    lsp::verify(std::move(asked), isRealizability, std::bind_front(update, std::cref(isCancelled)));
  });
  documents_.at(path).verification.emplace();
  replace(path, documents_.at(path).verdicts, {});
  listener_.verificationChanged();
}

const Program* Workspace::program(const std::string& path) {
  const auto found = documents_.find(path);
  if (found == documents_.end())
    return nullptr;
  Document& document = found->second;
  if (!document.program) {
    const Program& made = document.program.emplace(buffers_.request(path, settings_.request.model));
    for (uint32_t file = 1; file < made.index.files.size(); ++file)
      document.includes.insert(made.path({file}));
  }
  return &*document.program;
}

const Verification* Workspace::verification(const std::string& path) const {
  const auto found = documents_.find(path);
  return found != documents_.end() && found->second.verification ? &*found->second.verification
                                                                 : nullptr;
}

std::vector<std::string> Workspace::rootsOf(const std::string& path) const {
  std::vector<std::string> roots;
  for (const auto& [own, document] : documents_)
    if (own != path && document.includes.contains(path))
      roots.push_back(own);
  return roots.empty() && documents_.contains(path) ? std::vector{path} : roots;
}

Workspace::Marks Workspace::place(const std::string& path,
                                  const std::vector<Diagnostic>& diagnostics) const {
  Marks marks;
  std::map<std::string, ir::SourceRef> sources;
  for (const Diagnostic& said : diagnostics) {
    ir::SourceRef& source = sources[said.file];
    if (!source)
      source = buffers_.source(said.file.empty() ? path : canonical(said.file));
    wire::Diagnostic mark{toRange(*source, said.line, said.column, std::max(said.length, 1U)),
                          said.severity == "error"     ? Severity::Error
                          : said.severity == "warning" ? Severity::Warning
                          : said.severity == "note"    ? Severity::Hint
                                                       : Severity::Information,
                          "lusv", formats::jsonText(said.message)};
    marks[source->name].push_back(mark);
    if (source->name == path || mark.severity != Severity::Error)
      continue;
    mark.relatedInformation = {{{{buffers_.uri(source->name), mark.range}, mark.message}}};
    mark.range = includeOf(*buffers_.source(path), source->name);
    mark.message = "in an included file: " + mark.message;
    marks[path].push_back(std::move(mark));
  }
  return marks;
}

void Workspace::replace(const std::string& path, Marks& marks, Marks with) {
  marks.swap(with);
  std::set<std::string> files{path};
  for (const std::string& file :
       llvm::make_first_range(llvm::concat<Marks::value_type>(marks, with)))
    files.insert(file);
  for (const std::string& file : files)
    publish(file);
}

void Workspace::publish(const std::string& path) const {
  llvm::json::Array all;
  std::set<std::pair<wire::Range, llvm::StringRef>> seen;
  for (const Document& document : llvm::make_second_range(documents_))
    for (const Marks* marks : {&document.errors, &document.verdicts})
      if (const auto found = marks->find(path); found != marks->end())
        for (const wire::Diagnostic& each : found->second)
          if (seen.emplace(each.range, each.message).second)
            all.push_back(each);
  llvm::json::Object message{{"uri", buffers_.uri(path).uri().str()},
                             {"diagnostics", std::move(all)}};
  if (const auto found = buffers_.open.find(path); found != buffers_.open.end())
    message["version"] = found->second.version;
  listener_.diagnostics(std::move(message));
}

} // namespace lusv::lsp
