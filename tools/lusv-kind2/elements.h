// The parts of a model, as Kind 2 names them in cores, cut sets and conflicts.
#pragma once

#include "tools/formats/kind2/documents.h"
#include "tools/lusv-kind2/flags.h"
#include "tools/lusv-kind2/uses.h"

namespace lusv::kind2 {

using formats::kind2::Element;

class Elements {
public:
  Elements(const Call& call, const Index& index);

  /// Whether it is of a category that was asked for.
  bool mayDrop(const Core::Item& item) const;
  /// With `listsCalls`, the calls in which the equations run are elements too.
  std::vector<Element> named(const std::string& top, const std::vector<Core::Item>& items,
                             const std::vector<Instance>& instances, bool listsCalls = true) const;
  Element named(const std::string& top, const Conflict::Guarantee& guarantee) const;

  const Uses uses;

private:
  const Index::Item* find(const Place& place) const;
  Element condition(const std::string& top, const Place& place, const char* ofType) const;

  const Call& call_;
  const Index& index_;
  std::map<std::tuple<std::string, unsigned, unsigned>, const Index::Item*> starts_;
};

} // namespace lusv::kind2
