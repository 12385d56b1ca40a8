#include "modal/check/model.h"

#include "ir/formula.h"

#include <charconv>
#include <numeric>

namespace lusv::modal {
namespace {

uint32_t variableOf(int32_t literal) { return std::abs(literal); }

} // namespace

uint32_t KripkeModel::addWorld(llvm::ArrayRef<int32_t> literals) {
  const auto begin = literals_.insert(literals_.end(), literals.begin(), literals.end());
  std::ranges::sort(begin, literals_.end(), {}, variableOf);
  literals_.erase(std::unique(begin, literals_.end()), literals_.end());
  starts_.push_back(literals_.size());
  const llvm::ArrayRef<int32_t> own = this->literals(worlds() - 1);
  const auto* clash = std::ranges::adjacent_find(own, {}, variableOf);
  return clash == own.end() ? 0 : variableOf(*clash);
}

void KripkeModel::setEdges(std::vector<Edge> edges) {
  edges_ = std::move(edges);
  llvm::sort(edges_);
  edges_.erase(llvm::unique(edges_), edges_.end());
  firstEdges_.assign(worlds() + 1, 0);
  for (const Edge& edge : edges_)
    ++firstEdges_[edge.from + 1];
  std::partial_sum(firstEdges_.begin(), firstEdges_.end(), firstEdges_.begin());
}

std::optional<bool> KripkeModel::value(uint32_t world, uint32_t variable) const {
  const llvm::ArrayRef<int32_t> own = literals(world);
  const auto* found = std::ranges::lower_bound(own, variable, {}, variableOf);
  if (found == own.end() || variableOf(*found) != variable)
    return std::nullopt;
  return *found > 0;
}

llvm::ArrayRef<Edge> KripkeModel::edges(uint32_t from, uint32_t relation) const {
  const auto found = std::ranges::equal_range(edges_.data() + firstEdges_[from],
                                              edges_.data() + firstEdges_[from + 1], relation, {},
                                              &Edge::relation);
  return {found.begin(), found.end()};
}

uint32_t KripkeModel::variable(const std::string& proposition) const {
  if (const auto found = variables_.find(proposition); found != variables_.end())
    return found->second;
  const uint32_t number = ir::dimacsNumber(proposition);
  return names_.contains(number) ? 0 : number;
}

std::string KripkeModel::proposition(uint32_t variable) const {
  const auto found = names_.find(variable);
  return found == names_.end() ? "p" + std::to_string(variable) : found->second;
}

bool KripkeModel::name(uint32_t variable, const std::string& proposition) {
  return names_.emplace(variable, proposition).second &&
         variables_.emplace(proposition, variable).second;
}

void KripkeModel::print(llvm::raw_ostream& out) const {
  uint32_t variables = 0;
  uint32_t relations = 0;
  for (const int32_t literal : literals_)
    variables = std::max(variables, variableOf(literal));
  for (const Edge& edge : edges_)
    relations = std::max({relations, edge.relation, 1U});
  for (const auto& [variable, name] : names_)
    out << "c variable " << variable << " " << name << "\n";
  // mdk-verifier reads a count of 0 variables as "no model".
  out << "v " << std::max(variables, 1U) << " " << worlds() << " " << relations << " "
      << edges_.size() << "\n";
  for (uint32_t world = 0; world < worlds(); ++world) {
    out << "v ";
    for (const int32_t literal : literals(world)) {
      char text[16];
      char* end = std::to_chars(text, std::end(text) - 1, literal).ptr;
      *end++ = ' ';
      out.write(text, end - text);
    }
    out << "0\n";
  }
  for (const Edge& edge : edges_)
    out << "v r" << edge.relation << " w" << edge.from << " w" << edge.to << "\n";
}

} // namespace lusv::modal
