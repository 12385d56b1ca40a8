#include "ir/stream.h"

#include "ir/compound_text.h"
#include "ir/scalar_text.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::ir {

std::string pathOf(const CallRef& call) {
  llvm::SmallVector<llvm::StringRef> names;
  for (const Call* each = call.get(); each; each = each->caller.get())
    names.push_back(each->name);
  return llvm::join(llvm::reverse(names), ".");
}

std::string display(const Scalar& value, const SourceType* type) {
  if (value.isKnown() && value.type().isArray())
    return displayCompound(value, type);
  if (value.isKnown() && type && !type->enumerators.empty()) {
    const mpz_class index = value.type().isInt() ? value.asInt() : toInteger(value.bits(), false);
    if (index >= 0 && index < type->enumerators.size())
      return type->enumerators[index.get_ui()];
  }
  return toString(value, !type || !type->isUnsigned);
}

llvm::Expected<Scalar> parseDisplayed(llvm::StringRef text, Type scalar, const SourceType* type) {
  if (scalar.isArray())
    return parseCompound(text, scalar, type);
  llvm::Expected<Scalar> number = parseScalar(text, scalar, !type || !type->isUnsigned);
  if (!type || type->enumerators.empty())
    return number;
  const std::vector<std::string>& names = type->enumerators;
  const auto inAnyCase = [&](const std::string& name) { return text.equals_insensitive(name); };
  auto found = llvm::find(names, text);
  if (found == names.end() && llvm::count_if(names, inAnyCase) == 1)
    found = llvm::find_if(names, inAnyCase);
  if (number && found == names.end())
    return number;
  llvm::consumeError(number.takeError());
  if (found == names.end())
    return llvm::createStringError("'" + text + "' is not one of " + llvm::join(names, ", "));
  return Scalar::ofInteger(scalar, found - names.begin());
}

} // namespace lusv::ir
