#include "backend/export/dot.h"

#include "ir/cone.h"
#include "ir/scalar_text.h"

#include <llvm/Support/JSON.h>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

/// Graphviz reads entities and backslash escapes in a label.
std::string inQuotes(const std::string& text) {
  std::string result = "\"";
  for (const char c : llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text)) {
    if (c == '"' || c == '\\')
      result += '\\';
    result += c == '&' ? "&amp;" : std::string(1, c >= 0 && c < ' ' ? ' ' : c);
  }
  return result + '"';
}

} // namespace

std::string dot(const ir::System& system) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out << "digraph " << inQuotes(system.name)
      << " {\n  rankdir=LR;\n  node [fontname=\"sans-serif\"];\n";
  // A constant is written into each of its users.
  const auto draw = [&](const std::string& id, std::string label, const char* shape,
                        llvm::ArrayRef<Value> operands, bool isOrdered) {
    const bool readsConstants =
        llvm::any_of(operands, [&](Value each) { return system.constant(each); });
    for (const auto [i, operand] : llvm::enumerate(operands)) {
      const ir::Scalar* constant = system.constant(operand);
      if (readsConstants)
        label += (i == 0 ? " " : ", ") + (constant ? toString(*constant) : "_");
      if (!constant)
        out << "  v" << operand.id << " -> " << id
            << (isOrdered && operands.size() > 1 ? " [label=" + std::to_string(i + 1) + "]" : "")
            << ";\n";
    }
    out << "  " << id << " [label=" << inQuotes(label) << ", shape=" << shape << "];\n";
  };
  for (const Value value : ir::fullCone(system, ir::verdictRoots(system))) {
    const Op op = system.op(value);
    if (op == Op::Const)
      continue;
    const std::string id = "v" + std::to_string(value.id);
    std::string label = isVariable(op) || op == Op::Wire
                            ? system.stream(value).name + ": " + toString(system.type(value))
                        : op == Op::Apply ? system.functions()[system.index(value)].name
                                          : info(op).name.str();
    if (op == Op::Latch) {
      if (system.init(value))
        label += ", first " + toString(*system.constant(system.init(value)));
      if (const ir::Scalar* next = system.constant(system.next(value)))
        label += ", then " + toString(*next);
      else
        out << "  v" << system.next(value).id << " -> " << id
            << " [style=dashed, constraint=false];\n";
    }
    draw(id, label,
         op == Op::Input   ? "cds"
         : op == Op::Latch ? "box3d"
         : op == Op::Wire  ? "box"
                           : "ellipse",
         system.operands(value), !info(op).commutative);
  }
  for (const auto [i, assumption] : llvm::enumerate(system.assumptions))
    draw("a" + std::to_string(i), "assume", "hexagon", assumption.condition, false);
  for (const auto [i, target] : llvm::enumerate(system.targets))
    draw("t" + std::to_string(i),
         (target.kind == ir::Target::Kind::Reach ? "reaches " : "violates ") + target.name,
         "doubleoctagon", target.cases, false);
  return text + "}\n";
}

} // namespace lusv::backend
