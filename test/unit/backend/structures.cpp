// The folder, the evaluator and the prover give arrays, datatypes and binders one meaning.
#include "backend/smt/prover.h"
#include "ir/binders.h"
#include "ir/evaluator.h"
#include "ir/scalar_text.h"
#include "passes/folder.h"

#include <catch2/catch_test_macros.hpp>

#include <random>

using namespace lusv;
using ir::Op;
using ir::Type;
using ir::Value;

namespace {

/// Draws closed terms. Each is made twice: as it is, and folded.
class Terms {
public:
  using Pair = std::pair<Value, Value>;
  explicit Terms(unsigned seed) : random_(seed) {}

  Pair draw(Type type, unsigned depth) {
    const unsigned choice = depth == 0 ? 0 : 1 + random_() % 4;
    if (choice == 0)
      return leaf(type);
    const Type index = random_() % 3 == 0 ? Type::boolean() : Type::integer();
    if (choice == 1)
      return make(Op::Select, {Type::array(index, type), index}, depth);
    if (type.isArray() && choice == 2)
      return make(Op::Store, {type, type.index(), type.element()}, depth);
    if (type.isArray() && choice == 3)
      return make(Op::Merge, {Type::array(type.index(), Type::boolean()), type, type}, depth);
    if (type.isArray())
      return binder(Op::Lambda, type.index(), type.element(), depth);
    if (type.isBool() && choice == 2)
      return binder(random_() % 2 == 0 ? Op::Forall : Op::Exists, index, type, depth);
    if (type.isBool() && choice == 3)
      return random_() % 2 == 0 ? make(Op::Is, list, depth, {.index = 1})
                                : make(Op::Lt, {Type::integer(), Type::integer()}, depth);
    if (type.isBool()) {
      const Type compared = random_() % 2 == 0 ? list : Type::array(index, Type::boolean());
      return make(Op::Eq, {compared, compared}, depth);
    }
    if (choice == 2)
      return make(Op::Field, list, depth, {.index = type.isInt() ? 0U : 1U});
    if (choice == 3)
      return make(Op::Ite, {Type::boolean(), type, type}, depth);
    return type.isInt() ? make(Op::Add, {type, type}, depth)
                        : make(Op::Construct, {Type::integer(), list}, depth, {list, 1});
  }

  ir::System system;
  const Type list = Type::data(
      {"List", {{"Nil"}, {"Cons", {{"head", Type::integer()}, {"tail", std::nullopt}}}}});

private:
  Pair leaf(Type type) {
    for (const Value hole : holes_)
      if (system.type(hole) == type && random_() % 2 == 0)
        return {hole, hole};
    const Value constant = system.makeConstant(ir::Scalar::ofInteger(type, random_() % 3));
    return {constant, constant};
  }

  Pair make(Op op, llvm::ArrayRef<Type> types, unsigned depth, ir::Parameter parameter = {}) {
    std::vector<Value> plain, folded;
    for (const Type type : types)
      std::tie(plain.emplace_back(), folded.emplace_back()) = draw(type, depth - 1);
    return {system.make(op, plain, parameter), passes::Folder(system).make(op, folded, parameter)};
  }

  Pair binder(Op op, Type bound, Type type, unsigned depth) {
    const Value hole = holes_.emplace_back(ir::newHole(system, bound));
    const auto [plain, folded] = draw(type, depth - 1);
    holes_.pop_back();
    return {ir::bind(system, op, hole, plain), ir::bind(system, op, hole, folded)};
  }

  std::mt19937 random_;
  std::vector<Value> holes_;
};

} // namespace

TEST_CASE("a closed term over arrays, datatypes and binders has one value") {
  backend::Smt smt;
  unsigned confirmed = 0;
  constexpr unsigned rounds = 400;
  for (unsigned seed = 0; seed < rounds; ++seed) {
    Terms terms(seed);
    ir::System& system = terms.system;
    const auto [plain, folded] = terms.draw(seed % 2 == 0 ? Type::boolean() : terms.list, 4);
    ir::Evaluator evaluator(system, {plain, folded}, nullptr);
    evaluator.evaluate();
    const ir::Scalar value = evaluator.get(plain);
    if (!value.isKnown() || !evaluator.get(folded).isKnown())
      continue;
    INFO("seed " << seed << " gives " << toString(value));
    REQUIRE(evaluator.get(folded) == value);
    const Value same = system.make(Op::Eq, {plain, system.makeConstant(value)});
    const auto decide = [&](Value claim) {
      backend::Prover prover(smt, system, backend::Theories::of(system, claim));
      prover.add(claim);
      return prover.decide();
    };
    REQUIRE(decide(same) != backend::SatResult::Unsat);
    confirmed += decide(system.make(Op::Not, same)) == backend::SatResult::Unsat ? 1 : 0;
  }
  CHECK(confirmed > rounds * 9 / 10);
}
