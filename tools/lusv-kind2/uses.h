// Which declarations at the top level name which others.
#pragma once

#include <lusv/index.h>

#include <set>

namespace lusv::kind2 {

class Uses {
public:
  explicit Uses(const Index& index);

  /// The declaration that a place is in, or null.
  const Symbol* around(const Place& place) const;
  /// A declaration's name, and all that it names in turn. With `onlyContracts`, only through those.
  std::set<std::string> from(const std::string& name, bool onlyContracts) const;

private:
  const Index& index_;
  std::map<std::tuple<std::string, unsigned, unsigned>, const Symbol*> starts_;
  std::map<std::string, std::set<const Symbol*>> named_;
};

/// Without what tells its instances apart, such as `<int>`.
std::string declaredName(const std::string& node);

} // namespace lusv::kind2
