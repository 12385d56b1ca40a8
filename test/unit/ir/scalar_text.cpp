#include "ir/scalar_text.h"

#include <catch2/catch_test_macros.hpp>

#include <random>

using namespace lusv::ir;

namespace {

std::string reread(const char* text, Type type, bool isSigned = true) {
  llvm::Expected<Scalar> value = parseScalar(text, type, isSigned);
  return value ? toString(*value, isSigned) : llvm::toString(value.takeError());
}

} // namespace

TEST_CASE("numbers are read and written exactly") {
  CHECK(reread("010", Type::integer()) == "10");
  CHECK(reread("-0x1F", Type::integer()) == "-31");
  CHECK(reread("-0x1.8p-1", Type::real()) == "-0.75");
  CHECK(reread("1e3", Type::integer()) == "1000");
  CHECK(reread(".5", Type::real()) == "0.5");
  CHECK(reread("-2/6", Type::real()) == "-1/3");
  CHECK(reread("-25e-3", Type::real()) == "-0.025");
  CHECK(reread("7", Type::real()) == "7.0");
  CHECK(reread("255", Type::bitVec(8), false) == "255");
  CHECK(reread("0.1", Type::float32()) == "0.1");
  CHECK(reread("16777217", Type::float32()) == "16777216.0");
  CHECK(reread("65520", Type::float16()) == "inf");
  CHECK(reread("-1e-60", Type::float32()) == "-0.0");
}

TEST_CASE("text that is not a value of the type is refused") {
  CHECK(reread("1.5", Type::integer()) == "'1.5' is not an integer");
  CHECK(reread("128", Type::bitVec(8)) == "'128' does not fit in 8 signed bits");
  CHECK(reread("1/0", Type::real()) == "'1/0' is not a number");
  CHECK(reread("", Type::real()) == "'' is not a number");
  CHECK(reread("1e999999999", Type::real()) ==
        "'1e999999999' has an exponent past the limit of 100000");
}

TEST_CASE("every float reads back from its text") {
  std::mt19937_64 random(1);
  for (const Type type : {Type::float16(), Type::float32(), Type::float64()})
    for (int i = 0; i < 500; ++i) {
      const Scalar value =
          Scalar::floatFromBits(type, random() >> (64 - type.exponent - type.width));
      CAPTURE(toString(value));
      CHECK(llvm::cantFail(parseScalar(toString(value), type)) == value);
    }
}
