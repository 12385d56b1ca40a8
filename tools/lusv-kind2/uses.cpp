#include "tools/lusv-kind2/uses.h"

namespace lusv::kind2 {

Uses::Uses(const Index& index) : index_(index) {
  for (const Symbol& symbol : index.symbols)
    if (const Place start = index.placeOf(symbol.whole); !symbol.parent)
      starts_[{start.file, start.line, start.column}] = &symbol;
  for (const Index::Mention& mention : index.mentions)
    if (const Symbol* user = around(index.placeOf(mention.at));
        user && !index.symbols[mention.symbol].parent)
      named_[user->name].insert(&index.symbols[mention.symbol]);
}

const Symbol* Uses::around(const Place& place) const {
  const auto after = starts_.upper_bound({place.file, place.line, place.column});
  const Symbol* symbol = after == starts_.begin() ? nullptr : std::prev(after)->second;
  return symbol && index_.touches(symbol->whole, place) ? symbol : nullptr;
}

std::set<std::string> Uses::from(const std::string& name, bool onlyContracts) const {
  std::set<std::string> all{name};
  for (std::vector<std::string> open{name}; !open.empty();) {
    const auto found = named_.find(open.back());
    open.pop_back();
    if (found == named_.end())
      continue;
    for (const Symbol* each : found->second)
      if ((!onlyContracts || each->kind == Symbol::Contract) && all.insert(each->name).second)
        open.push_back(each->name);
  }
  return all;
}

std::string declaredName(const std::string& node) {
  return node.substr(0, node.find_first_of("< "));
}

} // namespace lusv::kind2
