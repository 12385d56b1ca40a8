// The headings of a trace's columns that are no streams.
#include "ir/scalar_text.h"
#include "tools/liblusv/stimulus.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::detail {

std::string labelHeading(const ir::System& system, const std::string& label) {
  const llvm::StringRef seen = llvm::StringRef(label).trim().ltrim('\'');
  const auto isChoice = [&](ir::Value variable) {
    const llvm::StringRef name = system.stream(variable).name;
    return (seen != label && seen.equals_insensitive(name)) ||
           (!system.type(variable).isBasic() && seen.starts_with((name + "[").str()) &&
            seen.ends_with("]"));
  };
  const auto isEntry = [&](const ir::Function& function) {
    return seen.starts_with_insensitive(function.name + "(") && seen.ends_with(")");
  };
  const bool clashes =
      seen.starts_with("#") || (seen.equals_insensitive("step") && label != "step") ||
      llvm::any_of(system.inputs(), isChoice) || llvm::any_of(system.latches(), isChoice) ||
      llvm::any_of(system.functions(), isEntry);
  return clashes ? "property " + label : label;
}

std::string entryHeading(const ir::Function& function, llvm::ArrayRef<ir::Scalar> arguments) {
  if (arguments.size() != function.parameters.size())
    return function.name + "(_)";
  const auto text = [](const ir::Scalar& argument) { return ir::toString(argument); };
  return function.name + "(" + llvm::join(llvm::map_range(arguments, text), ", ") + ")";
}

} // namespace lusv::detail
