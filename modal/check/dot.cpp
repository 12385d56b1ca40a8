#include "modal/check/dot.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <set>

namespace lusv::modal {
namespace {

/// In a quoted label, DOT still reads backslashes and HTML entities.
std::string escaped(llvm::StringRef text) {
  std::string result;
  for (const char c : llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text))
    result += c == '&' ? "&amp;" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return result;
}

} // namespace

void printDot(const KripkeModel& model, std::vector<Stroke> strokes, const std::string& caption,
              const Witness* reason, llvm::raw_ostream& out) {
  constexpr size_t literalsPerLine = 8;
  constexpr const char* marked = ", color=\"#c62828\", fontcolor=\"#c62828\", penwidth=2";
  std::set<Edge> path;
  std::set<uint32_t> visited;
  if (reason) {
    path.insert(reason->path.begin(), reason->path.end());
    visited.insert(0);
    for (const Edge& edge : path)
      visited.insert(edge.to);
  }
  out << "digraph model {\n  rankdir=LR;\n  node [shape=box, style=rounded, "
         "fontname=\"sans-serif\"];\n"
         "  edge [fontname=\"sans-serif\"];\n";
  if (!caption.empty())
    out << "  label=\"" << caption << "\";\n";
  for (uint32_t world = 0; world < model.worlds(); ++world) {
    out << "  w" << world << " [label=\"w" << world;
    for (const auto [i, literal] : llvm::enumerate(model.literals(world)))
      out << (i % literalsPerLine == 0 ? "\\n" : " ") << (literal < 0 ? "~" : "")
          << escaped(model.proposition(std::abs(literal)));
    if (reason && reason->world() == world)
      out << "\\nfails: " << escaped(reason->subformula);
    out << "\"" << (world == 0 ? ", peripheries=2" : "") << (visited.contains(world) ? marked : "")
        << "];\n";
  }
  std::set<Edge> implied = path;
  for (const Stroke& stroke : strokes)
    implied.erase(stroke.edge);
  for (const Edge& edge : implied)
    strokes.push_back({edge});
  for (const auto& [edge, isBothWays] : strokes)
    out << "  w" << edge.from << " -> w" << edge.to << " [label=\"r" << edge.relation << "\""
        << (isBothWays ? ", dir=both" : "") << (implied.contains(edge) ? ", style=dashed" : "")
        << (path.contains(edge) ? marked : "") << "];\n";
  out << "}\n";
}

} // namespace lusv::modal
