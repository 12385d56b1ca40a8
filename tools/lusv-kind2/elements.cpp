#include "tools/lusv-kind2/elements.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace lusv::kind2 {
namespace {

using Item = Index::Item;

std::string atPlace(const char* word, const Place& place) {
  return llvm::formatv("{0}[L{1}C{2}]", word, place.line, place.column);
}

/// Without its instance, and without its field or index.
std::string variableOf(const Stream& stream) {
  return llvm::StringRef(stream.name)
      .substr(stream.instance.empty() ? 0 : stream.instance.size() + 1)
      .take_until([](char c) { return c == '.' || c == '['; })
      .str();
}

} // namespace

Elements::Elements(const Call& call, const Index& index) : uses(index), call_(call), index_(index) {
  for (const Item& item : index.items) {
    const Place start = index.placeOf(item.whole);
    starts_[{start.file, start.line, start.column}] = &item;
  }
}

const Item* Elements::find(const Place& place) const {
  const auto after = starts_.upper_bound({place.file, place.line, place.column});
  const Item* item = after == starts_.begin() ? nullptr : std::prev(after)->second;
  return item && index_.touches(item->whole, place) ? item : nullptr;
}

bool Elements::mayDrop(const Core::Item& item) const {
  const auto isAsked = [&](const char* category) { return call_.categories.contains(category); };
  const Item* written = find(item.place);
  const Symbol* owner = uses.around(item.place);
  const bool isInContract =
      owner && (owner->kind == Symbol::Contract ||
                (owner->contract && index_.touches(*owner->contract, item.place)));
  // Modes and ghosts only say what the contract's items mean.
  if (item.isEquation)
    return isAsked("equations") && !isInContract &&
           (!call_.onlyMainNode || item.streams[0].instance.empty());
  if (!written || written->kind == Item::Assertion || written->kind == Item::Equation)
    return isAsked(written && written->kind == Item::Assertion ? "assertions" : "contracts") &&
           (!call_.onlyMainNode || (owner && owner->name == declaredName(item.node)));
  // A guarantee is assumed only of a callee.
  return (isAsked("contracts") || (written->isWeak && isAsked("annotations"))) &&
         (!call_.onlyMainNode || written->kind == Item::Assumption);
}

Element Elements::condition(const std::string& top, const Place& place, const char* ofType) const {
  const Item* item = find(place);
  if (!item || item->kind == Item::Equation)
    return {uses.around(place) && uses.around(place)->kind >= Symbol::Node
                ? uses.around(place)->name
                : top,
            ofType, atPlace("SubType", place), place};
  const Place start = index_.placeOf(item->whole);
  const auto [category, word] = item->kind == Item::Assertion ? std::pair("assertion", "assertion")
                                : item->kind == Item::Assumption ? std::pair("assumption", "assume")
                                : item->kind == Item::Mode ? std::pair("ensure", "ensure")
                                                           : std::pair("guarantee", "guarantee");
  const Symbol& node = index_.symbols[item->node];
  return {node.kind == Symbol::Contract ? top : node.name, category,
          item->label.empty() ? atPlace(word, start) : item->label, start};
}

Element Elements::named(const std::string& top, const Conflict::Guarantee& guarantee) const {
  return condition(top, guarantee.place, "guarantee");
}

std::vector<Element> Elements::named(const std::string& top, const std::vector<Core::Item>& items,
                                     const std::vector<Instance>& instances,
                                     bool listsCalls) const {
  std::vector<Element> all;
  std::map<std::string, std::string> callers; // By the paths of the calls that matter.
  for (const Core::Item& item : items) {
    if (!item.isEquation) {
      // An imported guarantee is assumed of the callee that imports it.
      const Item* written = find(item.place);
      const auto importer = llvm::find_if(instances, [&](const Instance& each) {
        return written && written->kind != Item::Assumption &&
               uses.from(each.callee, true).contains(index_.symbols[written->node].name);
      });
      all.emplace_back(condition(importer == instances.end() ? top : importer->callee, item.place,
                                 "assumption"))
          .source = item.source;
      continue;
    }
    const Stream& first = item.streams[0];
    const Item* written = find(item.place);
    all.push_back({first.calls.empty() ? top : first.calls.back().callee, "equation",
                   variableOf(first), written ? index_.placeOf(written->value) : item.place,
                   item.source});
    for (const Stream& stream : item.streams) {
      std::string path, caller = top;
      for (const Stream::Call& call : stream.calls) {
        path += (path.empty() ? "" : ".") + call.name;
        callers[path] = std::exchange(caller, call.callee);
      }
    }
  }
  std::set<std::tuple<std::string, unsigned, unsigned>> listed;
  for (const Instance& each : instances)
    if (listsCalls && call_.categories.contains("node_calls") && callers.contains(each.path) &&
        listed.emplace(each.place.file, each.place.line, each.place.column).second)
      all.push_back({callers.at(each.path), "nodeCall", each.callee, each.place});
  return all;
}

} // namespace lusv::kind2
