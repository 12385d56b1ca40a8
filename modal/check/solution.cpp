#include "modal/check/solution.h"

#include "modal/check/lines.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace lusv::modal {
namespace {

bool isNumber(llvm::StringRef word) {
  word.consume_front("-");
  return !word.empty() && llvm::all_of(word, llvm::isDigit);
}

/// Whether a model's line can start with this word. Anything else is chatter.
bool startsData(llvm::StringRef word) {
  word.consume_front_insensitive("r");
  return isNumber(word);
}

class ModelReader {
public:
  ModelReader(const ir::SourceRef& source, ir::Diagnostics& diagnostics)
      : lines_(source, diagnostics), diagnostics_(diagnostics) {}

  KripkeModel read(bool isBare, const ir::Location& claimed) {
    while (lines_.next()) {
      llvm::StringRef word = lines_.word();
      if (word == "c")
        declaration();
      if (!isBare)
        word = word == "v" ? lines_.word() : "";
      if (!startsData(word))
        continue;
      if (!header_)
        header(word);
      else if (llvm::isAlpha(word[0]))
        edge(word);
      else
        valuation(word);
    }
    if (!header_)
      lines_.fail(claimed, "the answer is satisfiable, but no model follows");
    if (model_.worlds() < worlds_)
      lines_.fail(header_, "the header promises " + llvm::Twine(worlds_) + " worlds, but only " +
                               llvm::Twine(model_.worlds()) + " have a valuation line");
    compareCounts();
    model_.setEdges(std::move(edges_));
    return std::move(model_);
  }

private:
  void declaration() {
    const llvm::StringRef kind = lines_.word();
    if (kind.rtrim(':').equals_insensitive("closure"))
      return closure();
    uint32_t variable = 0;
    if (kind != "variable" || lines_.word().getAsInteger(10, variable))
      return;
    const std::string name = lines_.word().str();
    const ir::Location at = lines_.here();
    if (!name.empty() && lines_.word().empty() && (variable == 0 || !model_.name(variable, name)))
      lines_.fail(at, "this name or its number is already declared, or the number is 0");
  }

  /// A comment that goes on with any other word is chatter.
  void closure() {
    const ir::Location at = lines_.here();
    Closure asked = model_.closure;
    std::string rest;
    for (llvm::StringRef word = lines_.word(); !word.empty(); word = lines_.word())
      rest += " " + word.lower();
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(rest, words, " ,:");
    for (const llvm::StringRef word : words) {
      bool* flag = word == "reflexive"    ? &asked.isReflexive
                   : word == "symmetric"  ? &asked.isSymmetric
                   : word == "transitive" ? &asked.isTransitive
                                          : nullptr;
      if (!flag)
        return diagnostics_.warning(at, "this line is skipped: a closure is any of "
                                        "'reflexive', 'symmetric' and 'transitive'");
      *flag = true;
    }
    model_.closure = asked;
  }

  void expectEnd() {
    llvm::StringRef word = lines_.word();
    if (word == "0")
      word = lines_.word();
    if (!word.empty())
      lines_.fail("the line should have ended before this");
  }

  void header(llvm::StringRef word) {
    header_ = lines_.here();
    variables_ = lines_.number<uint32_t>(word, "the number of variables");
    worlds_ = lines_.number<uint32_t>(lines_.word(), "the number of worlds");
    relations_ = lines_.number<uint32_t>(lines_.word(), "the number of relations");
    edgeCount_ = lines_.number<uint64_t>(lines_.word(), "the number of edges");
    expectEnd();
    if (worlds_ == 0 && variables_ != 0)
      lines_.fail(header_, "a model needs a world");
  }

  void valuation(llvm::StringRef word) {
    const ir::Location start = lines_.here();
    if (model_.worlds() == worlds_)
      lines_.fail("the header promises " + llvm::Twine(worlds_) + " worlds, and this is one more");
    literals_.clear();
    for (; !word.empty(); word = lines_.word()) {
      const auto literal = lines_.number<int32_t>(word, "a literal");
      if (literal == 0 && !lines_.word().empty())
        lines_.fail("the valuation has ended with its 0");
      if (literal != 0)
        literals_.push_back(literal);
      largestVariable_ = std::max<uint32_t>(largestVariable_, std::abs(literal));
    }
    if (const uint32_t clash = model_.addWorld(literals_))
      lines_.fail(start, "world w" + llvm::Twine(model_.worlds() - 1) + " makes variable " +
                             llvm::Twine(clash) + " both true and false");
  }

  void edge(llvm::StringRef word) {
    const auto relation = lines_.number<uint32_t>(word, "a relation, such as r1,", "r");
    const auto world = [&] {
      const auto number = lines_.number<uint32_t>(lines_.word(), "a world, such as w0,", "w");
      if (number >= worlds_)
        lines_.fail("there is no world w" + llvm::Twine(number) + ": the header promises " +
                    llvm::Twine(worlds_));
      return number;
    };
    const uint32_t from = world();
    edges_.push_back({from, relation, world()});
    usedRelations_.insert(relation);
    expectEnd();
  }

  void compareCounts() {
    const auto warn = [&](const char* what, uint64_t stated, uint64_t found) {
      diagnostics_.warning(header_, "the header's " + llvm::Twine(what) + " count is " +
                                        llvm::Twine(stated) + ", but the model uses " +
                                        llvm::Twine(found));
    };
    if (largestVariable_ > variables_)
      warn("variable", variables_, largestVariable_);
    if (usedRelations_.size() > relations_)
      warn("relation", relations_, usedRelations_.size());
    if (edges_.size() != edgeCount_)
      warn("edge", edgeCount_, edges_.size());
  }

  Lines lines_;
  ir::Diagnostics& diagnostics_;
  KripkeModel model_;
  ir::Location header_;
  uint32_t variables_ = 0, worlds_ = 0, relations_ = 0, largestVariable_ = 0;
  uint64_t edgeCount_ = 0;
  std::vector<int32_t> literals_;
  std::vector<Edge> edges_;
  std::set<uint32_t> usedRelations_;
};

} // namespace

std::optional<Solution> readSolution(const ir::SourceRef& source, bool takesBare,
                                     ir::Diagnostics& diagnostics) try {
  Solution solution;
  ir::Location claimed, firstBare, firstPrefixed;
  bool saysUnknown = false;
  for (Lines lines(source, diagnostics); lines.next();) {
    const llvm::StringRef first = lines.word();
    if (!firstBare && isNumber(first))
      firstBare = lines.here();
    const llvm::StringRef second = first.size() == 1 ? lines.word() : "";
    if (!firstPrefixed && first == "v" && isNumber(second))
      firstPrefixed = lines.here();
    solution.hasProof |= first == "p" && second == "kproof";
    saysUnknown |= first == "s" && second == "UNKNOWN";
    if (first != "s" || (second != "SATISFIABLE" && second != "UNSATISFIABLE"))
      continue;
    const Solution::Claim claim =
        second == "SATISFIABLE" ? Solution::Satisfiable : Solution::Unsatisfiable;
    if (claimed && claim != solution.claim)
      lines.fail("this contradicts the answer on line " + llvm::Twine(claimed.line));
    solution.claim = claim;
    claimed = lines.here();
  }
  const bool isBare = takesBare && !claimed && !saysUnknown && firstBare && !firstPrefixed;
  if (isBare)
    solution.claim = Solution::Satisfiable;
  if (solution.claim == Solution::Satisfiable)
    solution.model = ModelReader(source, diagnostics).read(isBare, claimed);
  return solution;
} catch (const Malformed&) {
  return std::nullopt;
}

} // namespace lusv::modal
