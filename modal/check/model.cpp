#include "modal/check/model.h"

#include "ir/formula.h"

#include <llvm/ADT/SetVector.h>

#include <charconv>
#include <numeric>

namespace lusv::modal {
namespace {

constexpr auto variableOf = [](int32_t literal) -> uint32_t { return std::abs(literal); };

} // namespace

std::string Closure::words() const {
  const std::string all = std::string(isReflexive ? " reflexive" : "") +
                          (isSymmetric ? " symmetric" : "") + (isTransitive ? " transitive" : "");
  return llvm::StringRef(all).ltrim().str();
}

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
  if (!llvm::is_sorted(edges_))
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

void KripkeModel::close(llvm::ArrayRef<uint32_t> relations) {
  if (closure.isReflexive || closure.isSymmetric) {
    std::vector<Edge> all = edges_;
    for (const Edge& edge : closure.isSymmetric ? edges() : llvm::ArrayRef<Edge>())
      all.push_back({edge.to, edge.relation, edge.from});
    for (uint32_t world = 0; closure.isReflexive && world < worlds(); ++world)
      for (const uint32_t relation : relations)
        all.push_back({world, relation, world});
    setEdges(std::move(all));
  }
  if (!closure.isTransitive)
    return;
  for (const uint32_t relation : relations)
    components_[relation] =
        components(worlds(), [&](uint32_t world) { return edges(world, relation); });
  for (Edge& edge : edges_)
    edge.from = leader(edge.from, edge.relation);
  setEdges(std::move(edges_));
}

std::vector<Edge> KripkeModel::sight(uint32_t from, uint32_t relation) const {
  if (!closure.isTransitive)
    return edges(from, relation).vec();
  llvm::SetVector<uint32_t> leaders, seen;
  leaders.insert(leader(from, relation));
  std::vector<Edge> result;
  for (size_t next = 0; next < leaders.size(); ++next) {
    for (const Edge& edge : edges(leaders[next], relation)) {
      leaders.insert(leader(edge.to, relation));
      if (seen.insert(edge.to))
        result.push_back({from, relation, edge.to});
    }
  }
  return result;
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
  if (!closure.words().empty())
    out << "c closure " << closure.words() << "\n";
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
