#include "frontend/lustre/components.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::lustre {
namespace {

std::string declarationOf(const Variable& variable) {
  return ((variable.isConstant ? "const " : "") + variable.name.text + ": " +
          variable.type->written)
      .str();
}

void readAnnotation(const Node& node, Program::Component& component) {
  const auto fault = [&](const ir::Span& at, const llvm::Twine& message) {
    component.faults.push_back({ir::Severity::Error, at, message.str()});
  };
  if (node.outline.isRealizableTwice)
    fault(node.outline.realizable, "a node has one --%REALIZABLE; list its inputs with commas");
  std::vector<std::string> names, inputs, outputs;
  component.outputs.emplace();
  for (const Variable& input : node.inputs) {
    names.push_back(input.name.text.str());
    const bool isListed = std::ranges::count(node.environment, input.name.text, &Name::text) != 0;
    (isListed ? inputs : outputs).push_back(declarationOf(input));
    if (!isListed)
      component.outputs->push_back(input.name.at);
    if (!isListed && input.isConstant)
      fault(input.name.at, "'" + input.name.text +
                               "' is a constant, so it cannot be an output; list it under "
                               "--%REALIZABLE");
  }
  for (const Name& listed : node.environment)
    if (!llvm::is_contained(names, listed.text))
      fault(listed.at, "'" + listed.text + "' is not an input of '" + node.name.text + "'" +
                           ir::didYouMean(listed.text, names));
  llvm::append_range(outputs, llvm::map_range(node.outputs, declarationOf));
  component.profile =
      "(" + llvm::join(inputs, "; ") + ") returns (" + llvm::join(outputs, "; ") + ")";
}

} // namespace

Program::Component componentOf(const Node& node, const Node& meant, bool isCalled, bool isMain) {
  const bool isAnnotated = meant.outline.realizable.file != nullptr;
  Program::Component component{.name = node.name.text.str(),
                               .isAsked = meant.contract.has_value() || (isAnnotated && isMain),
                               .isCalled = isCalled,
                               .isMain = node.isMain,
                               .hasBody = meant.hasBody,
                               .endsInVariables =
                                   !meant.locals.empty() && !meant.locals.back().isConstant,
                               .outline = node.outline};
  if (isAnnotated)
    readAnnotation(meant, component);
  return component;
}

} // namespace lusv::lustre
