// JKind's names for the streams of called nodes, which its callers map back to their own.
#pragma once

#include <lusv/index.h>

namespace lusv::jkind {

class Names {
public:
  Names() = default;
  Names(const Index& index, std::vector<Instance> instances);

  std::string ofStream(const Stream& stream) const;
  std::string ofProperty(const std::string& name) const;

private:
  struct Prefix {
    std::string text; ///< With its dot.
    bool isClocked = false;
  };
  std::map<std::string, Prefix> prefixes_; ///< By lusv's path.
};

} // namespace lusv::jkind
