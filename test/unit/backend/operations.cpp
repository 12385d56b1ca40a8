// The folder, the evaluator and each solver give every operation one meaning.
#include "backend/smt/prover.h"
#include "ir/evaluator.h"
#include "ir/floats.h"
#include "ir/scalar_text.h"
#include "ir/semantics.h"
#include "ir/translate.h"
#include "passes/folder.h"

#include <catch2/catch_test_macros.hpp>

#include <random>

using namespace lusv;
using ir::Op;
using ir::Scalar;
using ir::Type;
using ir::Value;

namespace {

const Type types[] = {Type::boolean(), Type::integer(),  Type::real(),     Type::bitVec(1),
                      Type::bitVec(8), Type::bitVec(64), Type::bitVec(70), Type::float16(),
                      Type::float32(), Type::float64()};

std::vector<Scalar> edgeValues(Type type, std::mt19937_64& random) {
  std::vector<Scalar> values;
  const auto text = [&](std::initializer_list<const char*> numbers) {
    for (const char* number : numbers)
      values.push_back(llvm::cantFail(ir::parseScalar(number, type)));
  };
  for (const int small : {0, 1, -1, 2, -7})
    values.push_back(Scalar::ofInteger(type, small));
  if (type.isInt())
    text({"9223372036854775807", "-9223372036854775808", "-9223372036854775807",
          "100000000000000000000", "4294967296"});
  if (type.isReal())
    text({"1/3", "-2.5", "65520", "16777217", "1e-46", "1e400"});
  if (type.isBitVec()) {
    const mpz_class sign = mpz_class(1) << (type.width - 1);
    for (const mpz_class& number :
         {sign, mpz_class(sign - 1), mpz_class(type.width), mpz_class(random())})
      values.push_back(Scalar::ofInteger(type, number));
  }
  if (type.isFloat()) {
    text({"nan", "inf", "-inf", "-0.0", "0.1"});
    const uint64_t infinity = ((uint64_t{1} << type.exponent) - 1) << (type.width - 1);
    for (const uint64_t bits : {uint64_t{1}, infinity - 1, random() % infinity})
      values.push_back(Scalar::floatFromBits(type, bits));
  }
  return values;
}

Scalar evaluate(const ir::System& system, Value root, llvm::ArrayRef<Scalar> inputs) {
  ir::Evaluator evaluator(system, root, nullptr);
  for (const auto [input, value] : llvm::zip(system.inputs(), inputs))
    evaluator.set(input, value);
  evaluator.evaluate();
  return evaluator.get(root);
}

using backend::SatResult;

/// Whether the first equation can hold, and must hold, where the others do.
bool agrees(backend::Solver& solver, ir::System& system, std::vector<Value> equations) {
  const bool canBeRight = solver.decide(equations) == SatResult::Sat;
  equations[0] = system.make(Op::Not, equations[0]);
  return canBeRight && solver.decide(equations) == SatResult::Unsat;
}

bool agrees(backend::Prover& prover, ir::System& system, const std::vector<Value>& equations) {
  const auto decide = [&](Value claim) {
    prover.push();
    for (const Value equation : llvm::drop_begin(equations))
      prover.add(equation);
    prover.add(claim);
    const SatResult answer = prover.decide();
    prover.pop();
    return answer;
  };
  return decide(equations[0]) == SatResult::Sat &&
         decide(system.make(Op::Not, equations[0])) == SatResult::Unsat;
}

/// Every way to fill the operands, two at a time: with constants, and with variables that equations
/// pin, since Z3 folds constants by other code than it solves with.
void compareAt(backend::Smt& smt, Op op, Type type, ir::Parameter parameter,
               std::mt19937_64& random) {
  ir::System system;
  std::vector<Value> inputs;
  if (op == Op::Ite)
    inputs.push_back(system.addInput(Type::boolean(), {"c"}));
  for (unsigned i = 0; i < std::min<unsigned>(info(op).arity, 2); ++i)
    inputs.push_back(system.addInput(type, {"x"}));
  if (llvm::errorToBool(system.typeOf(op, inputs, parameter).takeError()))
    return;
  const Value root = system.make(op, inputs, parameter);
  system.targets.push_back({"", {system.make(Op::Eq, {root, root})}});
  const backend::Theories theories = backend::Theories::of(system);
  const auto terms = backend::Solver::make(smt, system, {.arithmetic = true});
  backend::Solver& solver = *terms;
  REQUIRE(solver.decide({}) == backend::SatResult::Sat);
  const auto pinnedTerms = backend::makeSmtSolver(smt, system, theories.withIntegers(false));
  backend::Prover prover(smt, system, theories);
  // Bit-vectors have two more encodings: as gates, and as integers that wrap.
  const auto gates =
      theories.withIntegers(false).isCircuit() ? backend::makeSatSolver(smt, system) : nullptr;
  const auto integers = [&] {
    return backend::Solver::make(smt, system, {.arithmetic = true, .asIntegers = true});
  };

  // Wide operands, products and arithmetic on floats take long, so they get a sample.
  const bool isProduct = op == Op::Mul || op == Op::Div || (op >= Op::SDiv && op <= Op::URem);
  const bool isCostly =
      type.isFloat() ? isProduct || op == Op::Add || op == Op::Sub : isProduct && type.width > 8;
  const unsigned oneIn = (isCostly ? 8 : 1) * (type.width > 16 && inputs.size() > 1 ? 6 : 1);
  // Z3 may never finish turning an integer variable into many bits.
  const bool isEndless = op == Op::ToBv && parameter.type.width > 8;

  const std::vector<Scalar> values = edgeValues(type, random);
  for (const Scalar& a : values) {
    for (const Scalar& b :
         llvm::ArrayRef(values).take_front(inputs.size() == 1 ? 1 : values.size())) {
      std::vector<Scalar> operands{a, b};
      if (op == Op::Ite)
        operands.insert(operands.begin(), Scalar::boolean(random() % 2 == 0));
      operands.resize(inputs.size());
      std::vector<Value> constants;
      llvm::append_range(constants, llvm::map_range(operands, [&](const Scalar& each) {
                           return system.makeConstant(each);
                         }));
      INFO(info(op).name.str() << " on " << toString(type) << ": " << toString(a) << ", "
                               << toString(b));
      const Scalar expected = evaluate(system, root, operands);
      REQUIRE(*system.constant(passes::Folder(system).make(op, constants, parameter)) == expected);
      REQUIRE(solver.value(system.make(op, constants, parameter)) == expected);
      const auto pinned = [&](Value term) {
        std::vector<Value> equations{system.make(Op::Eq, {term, system.makeConstant(expected)})};
        for (const auto [input, constant] : llvm::zip(inputs, constants))
          equations.push_back(system.make(Op::Eq, {input, constant}));
        return equations;
      };
      if (!isEndless && random() % oneIn == 0) {
        REQUIRE((!gates || agrees(*gates, system, pinned(root))));
        REQUIRE(agrees(*pinnedTerms, system, pinned(root)));
        REQUIRE(agrees(prover, system, pinned(root)));
      }
      std::vector<Value> scaled = inputs;
      scaled.back() = constants.back();
      for (const Value term : {root, system.make(op, scaled, parameter)})
        REQUIRE((!backend::Theories::of(system, term).asIntegers ||
                 agrees(*integers(), system, pinned(term))));
      // A divisor that is not written as a constant is encoded another way.
      constants.back() =
          system.make(Op::Ite, {system.boolean(true), constants.back(), constants.back()});
      REQUIRE(solver.value(system.make(op, constants, parameter)) == expected);
    }
  }
}

} // namespace

TEST_CASE("each operation has one value at the edges of each type") {
  backend::Smt smt;
  std::mt19937_64 random(1);
  for (const ir::OpInfo& row : ir::allOps())
    for (const Type type : types)
      for (const Type result :
           llvm::ArrayRef(types).take_front(row.statesType ? std::size(types) : 1))
        if (ir::isComputable(row.op) && row.op < Op::Select)
          compareAt(smt, row.op, type, {result, row.op == Op::Extract && result != type ? 3U : 0U},
                    random);
}

TEST_CASE("a real that is not a constant rounds to the nearest float, ties to even") {
  backend::Smt smt;
  std::mt19937_64 random(3);
  for (const Type type : {Type::float16(), Type::float32(), Type::float64()}) {
    ir::System system;
    const Value real = system.addInput(Type::real(), {"x"});
    const Value rounded = system.make(Op::ToFloat, real, {type});
    const auto solver = backend::Solver::make(smt, system, backend::Theories::of(system, rounded));
    const uint64_t leastNormal = uint64_t{1} << (type.width - 1);
    const uint64_t infinity = ((uint64_t{1} << type.exponent) - 1) * leastNormal;
    const auto number = [&](uint64_t bits) {
      return ir::toRational(Scalar::floatFromBits(type, bits));
    };
    for (const uint64_t bits :
         {uint64_t{0}, uint64_t{1}, leastNormal - 1, leastNormal, 9 * leastNormal - 1, infinity - 2,
          infinity - 1, random() % infinity}) {
      const mpq_class gap =
          bits + 1 == infinity ? number(bits) - number(bits - 1) : number(bits + 1) - number(bits);
      for (const int thousandths : {0, 499, 500, 501, 1000}) {
        const Scalar x =
            Scalar::real((number(bits) + gap * thousandths / 1000) * (random() % 2 == 0 ? 1 : -1));
        INFO(toString(type) << ": " << thousandths << " thousandths above float number " << bits);
        const Value expected = system.makeConstant(evaluate(system, rounded, x));
        REQUIRE(agrees(*solver, system,
                       {system.make(Op::Eq, {rounded, expected}),
                        system.make(Op::Eq, {real, system.makeConstant(x)})}));
      }
    }
  }
}

TEST_CASE("every rewrite keeps the value, under wrapping and rounding too") {
  std::mt19937_64 random(2);
  passes::Statistics fired;
  for (unsigned round = 0; round < 9000; ++round) {
    const Type type = types[round % std::size(types)];
    const std::vector<Scalar> values = edgeValues(type, random);
    ir::System system;
    const std::vector<Value> inputs{system.addInput(type, {"x"}), system.addInput(type, {"y"}),
                                    system.addInput(Type::boolean(), {"b"})};
    std::vector<Value> pool = inputs;
    for (const Scalar& constant : {values[random() % 3], values[random() % values.size()],
                                   Scalar::boolean(random() % 2 == 0)})
      pool.push_back(system.makeConstant(constant));
    ir::ValueMap folded;
    for (const Value each : pool)
      folded[each] = each;

    for (unsigned tries = 0; tries < 600 && pool.size() < 24; ++tries) {
      const ir::OpInfo& row = ir::allOps()[random() % static_cast<size_t>(Op::Select)];
      std::vector<Value> operands(row.arity == ir::OpInfo::variadic ? 2 : row.arity);
      std::vector<Value> images;
      for (Value& operand : operands) {
        operand = pool[random() % 3 == 0 ? pool.size() - 1 : random() % pool.size()];
        images.push_back(folded.at(operand));
      }
      if (!ir::isComputable(row.op) ||
          llvm::errorToBool(system.typeOf(row.op, operands, {}).takeError()))
        continue;
      pool.push_back(system.make(row.op, operands));
      folded[pool.back()] = passes::Folder(system, &fired).make(row.op, images);
    }
    ir::Evaluator evaluator(
        system, llvm::to_vector(llvm::concat<Value>(pool, llvm::make_second_range(folded))),
        nullptr);
    for (const Scalar& x : values) {
      evaluator.set(inputs[0], x);
      evaluator.set(inputs[1], values[random() % values.size()]);
      evaluator.setSmall(inputs[2], static_cast<int64_t>(random() % 2));
      evaluator.evaluate();
      for (const Value each : pool)
        if (evaluator.get(each) != evaluator.get(folded.at(each)))
          FAIL("round " << round << ": " << info(system.op(each)).name.str() << " on "
                        << toString(type));
    }
  }
  // All but the two modal rules, and those on arrays and datatypes.
  CHECK(fired.size() == 26);
}
