#include "frontend/lustre/print/implementation.h"

#include "frontend/lustre/print/body_printer.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::lustre {

Implementation::Implementation(const Program& program, Dialect dialect)
    : program_(program), dialect_(dialect) {
  const auto isLetter = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  for (const ir::SourceRef& source : program.sources) {
    for (llvm::StringRef rest = source->text; !rest.empty();) {
      rest = rest.drop_until(isLetter);
      words_.insert(rest.take_while(isLetter));
      rest = rest.drop_while(isLetter);
    }
  }
}

llvm::Expected<Implementation::NewBody>
Implementation::bodyFor(const Program::Component& node, ir::Game& game,
                        llvm::ArrayRef<ir::Value> terms) const {
  const Outline& outline = node.outline;
  if (!outline.body.file)
    return llvm::createStringError("it is an instance of another node");
  if (node.hasBody && node.isCalled)
    return llvm::createStringError("it has a body, on which its callers may rely");
  llvm::Expected<Body> body =
      printBody(game, terms, {node.outputs.has_value(), dialect_ == Dialect::JKind, words_});
  if (!body)
    return body.takeError();
  const bool opensSection = !body->locals.empty() && !(node.outputs && node.endsInVariables);
  const std::string locals = (opensSection ? "var\n" : "") + body->locals;
  if (node.outputs)
    return NewBody{{{outline.profile, node.profile},
                    {outline.let, locals + "let"},
                    {outline.realizable, ""},
                    {outline.tel, body->statements + "tel"}},
                   body->unseen};
  const std::string mark = node.isMain ? "  --%MAIN;\n" : "";
  NewBody made{{{outline.body, "\n" + locals + "let\n" + body->statements + mark + "tel"}},
               body->unseen};
  for (ir::Span word : outline.imported) {
    word.end += word.file->text[word.end] == ' ' ? 1 : 0;
    made.edits.push_back({word, ""});
  }
  return made;
}

Implementation::Edit Implementation::lastMode(const Program::Component& node,
                                              const ir::Game& game) const {
  std::vector<std::string> modes;
  // Of two imports of one contract, only the first can be named.
  for (const ir::Value wire : game.system.wires())
    if (const ir::Stream& stream = game.system.stream(wire);
        stream.isMode && !llvm::is_contained(stream.name, '~'))
      modes.push_back(stream.name);
  std::string name = "no_other";
  while (words_.contains(name))
    name += "_";
  const ir::Span end = node.outline.contractEnd;
  return {{end.file, end.begin, end.begin},
          "  mode " + name + " (require not (" + llvm::join(modes, " or ") + "););\n"};
}

/// The root comes last, as its nodes do in the program.
std::string Implementation::text(std::vector<Edit> edits) const {
  for (const ir::Span& directive : program_.includes)
    edits.push_back({directive, ""});
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.at.begin; });
  std::vector<ir::SourceRef> sources = program_.sources;
  std::ranges::rotate(sources, sources.begin() + 1);
  std::string all;
  for (const ir::SourceRef& source : sources) {
    const llvm::StringRef text = source->text, mark = "\uFEFF";
    size_t done = text.starts_with(mark) ? mark.size() : 0;
    for (const Edit& edit : edits)
      if (edit.at.file == source.get())
        all += text.slice(std::exchange(done, edit.at.end), edit.at.begin).str() + edit.text;
    all += text.substr(done);
    all += all.ends_with('\n') ? "" : "\n";
  }
  return all;
}

} // namespace lusv::lustre
