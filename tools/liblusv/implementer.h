// Gathers the strategies of a run into one Lustre file. Each body is first checked against its
// contract, as the user would check it.
#pragma once

#include "backend/detached.h"
#include "backend/portfolio/limits.h"
#include "frontend/lustre/print/implementation.h"
#include "tools/liblusv/loaded.h"

#include <lusv/realize.h>

namespace lusv::detail {

class Implementer {
public:
  Implementer(const Loaded& loaded, const RealizeRequest& request, backend::Limits limits);

  void add(const lustre::Program::Component& node, ir::Game& game,
           const backend::DetachedTerms& strategy);
  std::string text() const { return file_.text(edits_); }

private:
  using Edits = std::vector<lustre::Implementation::Edit>;
  Report check(const std::string& node, const Edits& edits, std::string& error) const;
  void warn(const lustre::Program::Component& node, const std::string& text) const;

  const Loaded& loaded_;
  const RealizeRequest& request_;
  backend::Limits limits_;
  lustre::Implementation file_;
  Edits edits_;
};

} // namespace lusv::detail
