#include "tools/lsp/navigation.h"

#include "tools/formats/text.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::lsp {
namespace {

using formats::jsonText;

struct Sort {
  const char* word;
  wire::SymbolKind symbol;
  wire::CompletionItemKind completion;
};

Sort sortOf(const Symbol& symbol) {
  using S = wire::SymbolKind;
  using C = wire::CompletionItemKind;
  switch (symbol.kind) {
  case Symbol::Type: return {"type", S::Struct, C::Struct};
  case Symbol::Constant: return {"constant", S::Constant, C::Constant};
  case Symbol::FreeConstant: return {"free constant", S::Constant, C::Constant};
  case Symbol::Node: return {"node", S::Function, C::Function};
  case Symbol::Function: return {"function", S::Function, C::Function};
  case Symbol::Lemma: return {"lemma", S::Function, C::Function};
  case Symbol::Contract: return {"contract", S::Interface, C::Interface};
  case Symbol::Enumerator: return {"enumerator", S::EnumMember, C::EnumMember};
  case Symbol::Field: return {"field", S::Field, C::Field};
  case Symbol::Input: return {"input", S::Variable, C::Variable};
  case Symbol::Output: return {"output", S::Variable, C::Variable};
  case Symbol::Local: return {"local", S::Variable, C::Variable};
  case Symbol::Mode: return {"mode", S::Event, C::Event};
  default: return {"bound name", S::TypeParameter, C::TypeParameter};
  }
}

bool isLetter(char c) { return llvm::isAlnum(c) || c == '_'; }

llvm::StringRef dropLastWord(llvm::StringRef text) {
  while (!text.empty() && isLetter(text.back()))
    text = text.drop_back();
  return text;
}

std::string firstLine(const std::string& text) {
  return jsonText(llvm::StringRef(text).split('\n').first.rtrim().str());
}

} // namespace

bool isName(llvm::StringRef text) {
  return !text.empty() && !llvm::isDigit(text[0]) && llvm::all_of(text, isLetter);
}

Program::Program(const LoadRequest& request) : index(indexOf(request)) {
  for (const Index::File& file : index.files)
    sources_.push_back(ir::makeSource(canonical(file.path), file.text));
  if (sources_.empty())
    sources_.push_back(ir::makeSource(request.path, ""));
}

ir::Location Program::locate(wire::Position cursor) const {
  const size_t offset = offsetOf(*sources_[0], cursor);
  return sources_[0]->locate(offset, offset);
}

const Index::Mention* Program::mentionAt(wire::Position cursor) const {
  const ir::Location at = locate(cursor);
  const auto found = llvm::find_if(index.mentions, [&](const Index::Mention& each) {
    return each.at.touches(0, at.line, at.column);
  });
  return found == index.mentions.end() ? nullptr : &*found;
}

std::string Program::describe(const Symbol& symbol) const {
  std::string text = fenced("lustre", jsonText(symbol.declaration));
  if (!symbol.parent)
    return text;
  const bool isStream = symbol.kind >= Symbol::Input && symbol.kind <= Symbol::Local;
  const size_t clock = symbol.declaration.rfind(" when ");
  text += sortOf(symbol).word + (" of `" + index.symbols[*symbol.parent].name + "`");
  if (isStream && !symbol.declaration.starts_with("const "))
    text += clock == std::string::npos
                ? ", on the base clock"
                : ", on the clock `" + jsonText(symbol.declaration.substr(clock + 6)) + "`";
  return text + "\n";
}

std::vector<wire::DocumentSymbol> Program::outline() const {
  std::vector<wire::DocumentSymbol> all;
  for (const Symbol& symbol : index.symbols) {
    if (symbol.at.file != 0 || symbol.kind == Symbol::Bound)
      continue;
    // A symbol comes after its parent, and before the next at the top level.
    auto& siblings = symbol.parent && !all.empty() ? all.back().children : all;
    siblings.emplace_back(symbol.name, sortOf(symbol).symbol, range(symbol.whole), range(symbol.at))
        .detail = firstLine(symbol.declaration);
  }
  return all;
}

/// The innermost first. A node that is still being typed reaches to the next declaration.
std::vector<uint32_t> Program::visibleAt(const ir::Location& at) const {
  std::optional<uint32_t> scope;
  std::pair<unsigned, unsigned> latest;
  for (const auto [i, symbol] : llvm::enumerate(index.symbols))
    if (const std::pair start(symbol.whole.range.line, symbol.whole.range.column);
        !symbol.parent && symbol.at.file == 0 && latest < start &&
        start < std::pair(at.line, at.column))
      std::tie(scope, latest) = std::pair(i, start);
  std::vector<uint32_t> own, global;
  for (const auto [i, symbol] : llvm::enumerate(index.symbols)) {
    if (!symbol.parent || symbol.kind == Symbol::Enumerator)
      global.push_back(i);
    else if (symbol.parent == scope && symbol.kind != Symbol::Field)
      own.push_back(i);
  }
  llvm::append_range(own, global);
  return own;
}

/// The text ends in a path, such as `a.b[i]`.
std::vector<uint32_t> Program::fieldsAfter(llvm::StringRef text,
                                           std::vector<uint32_t> visible) const {
  std::vector<llvm::StringRef> names;
  for (bool goesOn = true; goesOn; goesOn = text.consume_back(".")) {
    for (int depth = 0; !text.empty() && (depth > 0 || text.back() == ']'); text = text.drop_back())
      depth += text.back() == ']' ? 1 : text.back() == '[' ? -1 : 0;
    names.push_back(text.substr(dropLastWord(text).size()));
    text = dropLastWord(text);
  }
  for (const llvm::StringRef name : llvm::reverse(names)) {
    const auto found =
        llvm::find_if(visible, [&](uint32_t each) { return index.symbols[each].name == name; });
    visible = found == visible.end() ? std::vector<uint32_t>() : index.symbols[*found].fields;
  }
  return visible;
}

std::vector<wire::CompletionItem> Program::complete(wire::Position cursor) const {
  constexpr llvm::StringRef keywords =
      "node function returns var let tel const type include imported contract assume guarantee "
      "mode require ensure import assert check if then else pre fby when merge and or xor not div "
      "mod true false bool int real subrange enum struct forall exists condact activate";
  llvm::StringRef before =
      dropLastWord(llvm::StringRef(sources_[0]->text).take_front(offsetOf(*sources_[0], cursor)));
  const bool isField = before.consume_back(".");
  const std::vector<uint32_t> visible = visibleAt(locate(cursor));
  std::vector<wire::CompletionItem> items;
  std::set<llvm::StringRef> seen;
  for (const uint32_t each : isField ? fieldsAfter(before, visible) : visible)
    if (const Symbol& symbol = index.symbols[each]; seen.insert(symbol.name).second)
      items.emplace_back(symbol.name, sortOf(symbol).completion).detail =
          firstLine(symbol.declaration);
  for (const llvm::StringRef word : llvm::split(keywords, ' '))
    if (!isField && !seen.contains(word))
      items.emplace_back(word, wire::CompletionItemKind::Keyword);
  return items;
}

} // namespace lusv::lsp
