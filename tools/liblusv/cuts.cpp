#include <lusv/explanation.h>

#include <llvm/ADT/STLExtras.h>

#include <map>
#include <set>

namespace lusv {

std::optional<std::vector<Core>> Cuts::cores(size_t most) const {
  using Key = std::tuple<std::string, unsigned, unsigned, bool, std::string>;
  std::map<Key, const Core::Item*> items;
  std::set<std::set<Key>> hitting{{}};
  for (const std::vector<Core::Item>& cut : sets) {
    std::set<std::set<Key>> grown;
    for (const Core::Item& item : cut) {
      const Key key{item.place.file, item.place.line, item.place.column, item.isEquation,
                    item.streams.empty() ? "" : item.streams[0].name};
      items[key] = &item;
      for (std::set<Key> each : hitting) {
        each.insert(key);
        grown.insert(std::move(each));
      }
    }
    hitting.clear();
    for (const std::set<Key>& each : grown)
      if (llvm::none_of(grown, [&](const std::set<Key>& other) {
            return other.size() < each.size() && std::ranges::includes(each, other);
          }))
        hitting.insert(each);
    if (hitting.size() > most)
      return std::nullopt;
  }
  std::vector<Core> all;
  for (const std::set<Key>& keys : hitting) {
    all.push_back({{}, true});
    for (const Key& key : keys)
      all.back().items.push_back(*items.at(key));
  }
  return all;
}

} // namespace lusv
