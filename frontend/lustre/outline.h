// Where the parts of a node lie in its file, for whoever gives it another body.
#pragma once

#include "ir/source.h"

namespace lusv::lustre {

struct Outline {
  ir::Span whole, contract;
  std::vector<ir::Span> imported; ///< The words that say that it has no body.
  ir::Span profile;               ///< The inputs and the outputs.
  ir::Span body;                  ///< With its locals. If there is none, empty and in its place.
  ir::Span let, tel, contractEnd;
  ir::Span realizable; ///< The whole annotation, if it has one.
  bool isRealizableTwice = false;
};

} // namespace lusv::lustre
