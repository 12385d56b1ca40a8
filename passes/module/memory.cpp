// Each clock has one latch for "first tick", and one for each value that it delays.
#include "ir/binders.h"
#include "passes/module/copier.h"

namespace lusv::passes {

using ir::Value;
using ir::Variable;

namespace {

bool isWithin(const ir::SourceType* inner, const ir::SourceType* outer) {
  return !outer || ((!outer->low || (inner && inner->low && *outer->low <= *inner->low)) &&
                    (!outer->high || (inner && inner->high && *inner->high <= *outer->high)));
}

} // namespace

Value Copier::first(Value tick, Value reset, const Frame& frame) {
  Value& known = firsts_[{tick, reset}];
  if (!known) {
    const bool isBase = build_.is(tick, true) && build_.is(reset, false);
    const Cell cell =
        latch(ir::Type::boolean(),
              isBase ? ir::Stream{"first"}
                     : ir::Stream{frame.prefix + "first", ir::Role::Hidden, frame.call},
              1, ir::holesOf(system_, {tick, reset}));
    known = build_.either(reset, cell.value);
    setNext(cell, build_.both(known, build_.negate(tick)));
  }
  return known;
}

Value Copier::previous(Place place, Value tick, Value reset) {
  const bool sharesStart = module_.rules.sharesStart;
  const auto isStream = [&](Place each) {
    const Variable* leaf = module_.variable(each.value);
    return leaf && leaf->kind <= Variable::Frozen && leaf->kind != Variable::Computed;
  };
  Place source = locate(*place.frame, module_.variable(place.value)->operands[2]);
  llvm::SmallVector<Place> copies;
  while (isStream(source) && !llvm::is_contained(copies, source)) {
    const bool isResult = module_.variable(source.value)->kind == Variable::Result;
    // A stream starts within its own subrange, so it shares only with a source that does too.
    if (!isResult && !copies.empty() &&
        !isWithin(module_.variable(source.value)->stream.type.get(),
                  module_.variable(copies.back().value)->stream.type.get())) {
      source = copies.back();
      break;
    }
    if (!isResult)
      copies.push_back(source);
    const llvm::SmallVector<Place, 3> from = reads(source);
    if (!isResult &&
        !(sharesStart && !from.empty() && (isStream(from[0]) || module_.constant(from[0].value))))
      break;
    source = from[0];
  }
  if (const ir::Scalar* constant = module_.constant(source.value))
    return system_.makeConstant(*constant);

  const ir::Type type = module_.type(place.value);
  Value& known = memories_[{tick, reset, source.frame, source.value}];
  if (!known) {
    ir::Stream named = stream(copies.empty() ? place : copies[0]);
    if (!copies.empty())
      named.name.insert(copies[0].frame->prefix.size(), "pre ");
    named = {named.name, ir::Role::Hidden, named.call, named.type, named.location};
    const bool restarts = sharesStart && !build_.is(reset, false);
    std::vector<Value> over = holes(module_.variable(source.value) ? source : place);
    for (const Value hole : ir::holesOf(system_, {tick, reset}))
      if (!llvm::is_contained(over, hole))
        over.push_back(hole);
    const Cell held =
        latch(type, named, sharesStart && !restarts ? std::nullopt : std::optional(0), over);
    delays_.push_back({held, tick, source});
    known = held.value;
    if (restarts)
      known = build_.choose(first(tick, reset, *place.frame),
                            cell(ir::Op::Input, type, named, over).value, known);
  }
  const Value value = known;
  if (sharesStart && !copies.empty())
    assumeType(stream(copies.back()), value, first(tick, reset, *place.frame));
  return value;
}

void Copier::assumeType(const ir::Stream& stream, Value value, Value where) {
  if (!stream.type)
    return;
  const ir::SourceType& declared = *stream.type;
  std::optional<mpz_class> low = declared.low, high = declared.high;
  if (!declared.enumerators.empty())
    std::tie(low, high) = std::pair(0, declared.enumerators.size() - 1);
  const auto require = [&](Value holds) {
    if (holds = build_.implies(where, holds); assumed_.insert(holds).second)
      assume(holds, stream.location);
  };
  while ((low || high) && system_.type(value).isArray())
    value =
        system_.make(ir::Op::Select, {value, ir::newHole(system_, system_.type(value).index())});
  if (low)
    require(build_.atMost(build_.number(system_.type(value), *low), value));
  if (high)
    require(build_.atMost(value, build_.number(system_.type(value), *high)));
}

} // namespace lusv::passes
