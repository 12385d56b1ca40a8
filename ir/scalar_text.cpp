#include "ir/scalar_text.h"

#include "ir/compound_text.h"
#include "ir/floats.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>

namespace lusv::ir {
namespace {

mpz_class powerOfTen(unsigned long exponent) {
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, exponent);
  return power;
}

/// A decimal where one is exact, else a fraction.
std::string realText(const mpq_class& value) {
  mpz_class rest = value.get_den();
  const auto removeFactor = [&](long factor) {
    return mpz_remove(rest.get_mpz_t(), rest.get_mpz_t(), mpz_class(factor).get_mpz_t());
  };
  const size_t places = std::max({removeFactor(2), removeFactor(5), mp_bitcnt_t{1}});
  if (rest != 1)
    return value.get_str();
  std::string digits =
      mpz_class(abs(value.get_num()) * powerOfTen(places) / value.get_den()).get_str();
  if (digits.size() <= places)
    digits.insert(0, places + 1 - digits.size(), '0');
  digits.insert(digits.size() - places, ".");
  return (value < 0 ? "-" : "") + digits;
}

/// The fewest digits that read back as the same float.
std::string floatText(const Scalar& value) {
  const llvm::APFloat number = toAPFloat(value);
  if (number.isNaN())
    return "nan";
  if (!number.isFiniteNonZero())
    return std::string(number.isNegative() ? "-" : "") + (number.isZero() ? "0.0" : "inf");
  for (unsigned digits = 1;; ++digits) {
    llvm::SmallString<32> text;
    number.toString(text, digits, 0);
    const mpq_class decimal = llvm::cantFail(parseNumber(text));
    if (roundToFloat(value.type(), decimal) != value)
      continue;
    const bool moderate = abs(decimal) < powerOfTen(17) && abs(decimal) * powerOfTen(6) >= 1;
    return moderate ? realText(decimal) : text.str().lower();
  }
}

llvm::Error refuse(llvm::StringRef text, const llvm::Twine& why) {
  constexpr size_t shown = 40;
  return llvm::createStringError("'" + text.take_front(shown) + (text.size() > shown ? "..." : "") +
                                 "' " + why);
}

bool consumeSign(llvm::StringRef& text) {
  if (text.consume_front("-"))
    return true;
  text.consume_front("+");
  return false;
}

llvm::StringRef consumeDigits(llvm::StringRef& text, bool isHex = false) {
  const llvm::StringRef digits = text.take_while(isHex ? llvm::isHexDigit : llvm::isDigit);
  text = text.drop_front(digits.size());
  return digits;
}

llvm::Expected<mpq_class> parseMagnitude(llvm::StringRef rest, llvm::StringRef text) {
  const bool isHex = rest.consume_front_insensitive("0x");
  const llvm::StringRef whole = consumeDigits(rest, isHex);
  if (!isHex && !whole.empty() && rest.consume_front("/")) {
    const llvm::StringRef below = consumeDigits(rest);
    if (!rest.empty() || below.trim('0').empty())
      return refuse(text, "is not a number");
    return mpq_class(mpz_class(whole.str(), 10)) / mpz_class(below.str(), 10);
  }
  const llvm::StringRef fraction = rest.consume_front(".") ? consumeDigits(rest, isHex) : "";
  long exponent = 0;
  if (rest.consume_front_insensitive(isHex ? "p" : "e")) {
    const bool negative = consumeSign(rest);
    const llvm::StringRef digits = consumeDigits(rest);
    if (digits.empty())
      return refuse(text, "is not a number");
    if (digits.getAsInteger(10, exponent) || exponent > maxLiteralDigits)
      return refuse(text, "has an exponent past the limit of " + llvm::Twine(maxLiteralDigits));
    exponent = negative ? -exponent : exponent;
  }
  if (!rest.empty() || (whole.empty() && fraction.empty()))
    return refuse(text, "is not a number");
  const mpq_class digits(mpz_class((whole + fraction).str(), isHex ? 16 : 10));
  if (isHex) {
    exponent -= 4 * static_cast<long>(fraction.size());
    return exponent >= 0 ? mpq_class(digits << exponent) : mpq_class(digits >> -exponent);
  }
  exponent -= static_cast<long>(fraction.size());
  return exponent >= 0 ? mpq_class(digits * powerOfTen(exponent))
                       : mpq_class(digits / powerOfTen(-exponent));
}

llvm::Expected<Scalar> parseFloat(llvm::StringRef text, Type type) {
  llvm::StringRef rest = text;
  const bool negative = consumeSign(rest);
  if (rest.equals_insensitive("nan"))
    return fromAPFloat(type, llvm::APFloat::getNaN(floatFormat(type)));
  if (rest.equals_insensitive("inf") || rest.equals_insensitive("infinity"))
    return fromAPFloat(type, llvm::APFloat::getInf(floatFormat(type), negative));
  llvm::Expected<mpq_class> number = parseNumber(text);
  if (!number)
    return number.takeError();
  if (*number == 0)
    return fromAPFloat(type, llvm::APFloat::getZero(floatFormat(type), negative));
  return roundToFloat(type, *number);
}

} // namespace

std::string toString(const Scalar& value, bool isSigned) {
  if (!value.isKnown())
    return "?";
  switch (value.type().kind) {
  case Type::Array:
  case Type::Data: return displayCompound(value, nullptr);
  case Type::Bool: return value.asBool() ? "true" : "false";
  case Type::Sort:
  case Type::Int: return value.asInt().get_str();
  case Type::Real: return realText(value.asReal());
  case Type::BitVec: return toInteger(value.bits(), isSigned).get_str();
  case Type::Float: break;
  }
  return floatText(value);
}

llvm::Expected<mpq_class> parseNumber(llvm::StringRef text) {
  if (text.size() > maxLiteralDigits)
    return refuse(text, "is longer than the limit of " + llvm::Twine(maxLiteralDigits) + " digits");
  llvm::StringRef rest = text;
  const bool negative = consumeSign(rest);
  llvm::Expected<mpq_class> number = parseMagnitude(rest, text);
  if (number && negative)
    *number = -*number;
  return number;
}

llvm::Expected<Scalar> parseScalar(llvm::StringRef text, Type type, bool isSigned) {
  if (type.isArray() || type.isData()) {
    const SourceType described{.isUnsigned = !isSigned};
    return parseCompound(text, type, &described);
  }
  if (type.isBool()) {
    if (text.equals_insensitive("true") || text == "1")
      return Scalar::boolean(true);
    if (text.equals_insensitive("false") || text == "0")
      return Scalar::boolean(false);
    return refuse(text, "is neither true nor false");
  }
  if (type.isFloat())
    return parseFloat(text, type);
  llvm::Expected<mpq_class> number = parseNumber(text);
  if (!number)
    return number.takeError();
  if (type.isReal())
    return Scalar::real(*number);
  if (number->get_den() != 1)
    return refuse(text, "is not an integer");
  if (type.isBitVec() && !fits(number->get_num(), type.width, isSigned))
    return refuse(text, "does not fit in " + llvm::Twine(unsigned{type.width}) +
                            (isSigned ? " signed bits" : " unsigned bits"));
  return Scalar::ofInteger(type, number->get_num());
}

bool fits(const mpz_class& value, unsigned width, bool isSigned) {
  return toInteger(toBits(value, width), isSigned) == value;
}

} // namespace lusv::ir
