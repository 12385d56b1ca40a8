#include "frontend/lustre/lower/context.h"

#include "frontend/lustre/lower/instantiator.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::lustre::lowering {

ir::Module& Context::module() const { return program.module; }
const Resolution& Context::names() const { return program.names; }
const Checked& Context::checked() const { return program.checked; }
const Options& Context::options() const { return program.options; }
Reporter& Context::reporter() const { return program.reporter; }

Context Context::in(Scope& inner) const {
  Context result = *this;
  result.scope = &inner;
  return result;
}

Context Context::with(Polarity wanted) const {
  Context result = *this;
  result.polarity = wanted;
  return result;
}

Context Context::negated() const {
  return with(polarity == Polarity::Checked   ? Polarity::Assumed
              : polarity == Polarity::Assumed ? Polarity::Checked
                                              : polarity);
}

Context Context::observed() const {
  Context result = neutral();
  result.isGuarded = false;
  return result;
}

Context Context::used(ir::Use::Kind kind, Value condition) const {
  Context result = *this;
  if (options().checkOverflow || options().checkDivision)
    result.use =
        node.add(kind == ir::Use::Guard ? ir::Use{kind, use, condition}
                                        : ir::Use{kind, use, condition, clock.tick, clock.reset});
  return result;
}

Context Context::stored(Value active) const {
  Context result = *this;
  result.use = ir::Use::always;
  return active == build().both(node.base.tick, node.present) ? result : result.along(active);
}

Context Context::sampled(Value condition) const {
  Context result = along(condition);
  result.unsampled = result.clock.tick = build().both(clock.tick, condition);
  result.isGuarded = false;
  return result;
}

Context Context::where(Value condition) const {
  if (build().is(condition, true))
    return *this;
  Context result = along(condition);
  result.present = build().both(present, condition);
  return result;
}

void Context::state(ir::Item item) const {
  item.condition = item.kind == ir::Item::Reach ? build().both(isActive(), item.condition)
                                                : build().implies(isActive(), item.condition);
  node.add(std::move(item));
}

void Context::fail(const ir::Span& at, const llvm::Twine& message) const {
  reporter().diagnostics.error(at, message);
  program.noteInstances();
  throw Abandon();
}

void Context::require(bool isWellTyped, const ir::Span& at,
                      llvm::ArrayRef<const Shape*> shapes) const {
  if (!isWellTyped)
    fail(at,
         "this is not well typed for " +
             llvm::join(llvm::map_range(shapes, [](const Shape* each) { return toString(*each); }),
                        " and "));
}

} // namespace lusv::lustre::lowering
