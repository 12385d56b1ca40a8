#include "backend/engines/approximate/approximation.h"
#include "backend/engines/approximate/eliminator.h"
#include "ir/binders.h"
#include "ir/cone.h"
#include "ir/stack.h"
#include "ir/tuning.h"

#include <set>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;
using Path = Eliminator::Path;

/// Makes the new system of what the eliminator gives.
class Approximator {
public:
  explicit Approximator(ir::System& whole) : whole_(whole), eliminator_(whole) {}

  Approximation run() {
    rewrite();
    eliminator_.restart();
    rewrite();
    for (ir::Function function : whole_.functions()) {
      function.isUndefined = false;
      to_.addFunction(std::move(function));
    }
    declare();
    for (const auto& [latch, next] : nexts_)
      to_.setNext(image(latch), image(next));
    for (const Value condition : assumptions_)
      to_.assumptions.push_back({image(condition)});
    to_.targets = targets_;
    for (ir::Target& target : to_.targets)
      for (Value& each : target.cases)
        each = image(each);
    findInstances();
    for (const Value variable : llvm::concat<const Value>(whole_.inputs(), whole_.latches()))
      result_.images[variable] = image(variable);
    return std::move(result_);
  }

private:
  /// An element that is kept as a latch.
  struct Cell {
    Value array;
    Path path;
  };

  /// With one dimension, at each witness; with more, at as many different ones.
  std::vector<Path> pathsOf(ir::Type array) {
    Path path;
    std::map<ir::Type, size_t> taken;
    for (ir::Type type = array; type.isArray(); type = type.element())
      path.push_back(eliminator_.witness(type.index(), taken[type.index()]++));
    std::vector<Path> paths{path};
    for (size_t i = 1; path.size() == 1 && i < eliminator_.witnesses[array.index()].size(); ++i)
      paths.push_back({eliminator_.witness(array.index(), i)});
    return paths;
  }

  void rewrite() {
    targets_ = whole_.targets;
    for (ir::Target& target : targets_)
      for (Value& each : target.cases)
        each = eliminator_.ofCase(each);
    nexts_.clear();
    cells_.clear();
    for (const Value latch : whole_.latches()) {
      const ir::Type type = whole_.type(latch);
      for (const Path& path : type.isArray() ? pathsOf(type) : std::vector<Path>(1)) {
        nexts_.emplace_back(eliminator_.read(latch, path),
                            eliminator_.image(eliminator_.read(whole_.next(latch), path)));
        cells_.push_back({latch, path});
      }
    }
    assumptions_.clear();
    for (const ir::Assumption& assumption : whole_.assumptions)
      assumptions_.push_back(eliminator_.image(assumption.condition, Eliminator::True));
    llvm::append_range(assumptions_, eliminator_.axioms);
  }

  Value add(Op kind, Value meaning, Value init = {}) {
    const ir::Type type = whole_.type(meaning);
    const Value own =
        kind == Op::Input ? to_.addInput(type, {"i"}) : to_.addLatch(type, {"s"}, init);
    result_.meanings[own] = eliminator_.meanings.lookup_or(meaning, meaning);
    return images_[meaning] = own;
  }

  void declare() {
    for (const Value input : whole_.inputs())
      add(Op::Input, input);
    for (const auto& [type, holes] : eliminator_.witnesses)
      for (const Value hole : holes) {
        add(Op::Latch, hole);
        nexts_.emplace_back(hole, hole);
      }
    for (const auto& [array, path] : cells_) {
      const ir::Scalar* init = whole_.init(array) ? whole_.constant(whole_.init(array)) : nullptr;
      for (size_t depth = 0; init && depth < path.size(); ++depth)
        init = init->parts().size() == 1 ? init->parts().data() : nullptr;
      const Value cell =
          add(Op::Latch, eliminator_.read(array, path), init ? to_.makeConstant(*init) : Value());
      // The other elements are free at each step.
      if (!path.empty())
        images_[array] =
            written(images_.contains(array) ? image(array) : add(Op::Input, array), path, cell);
    }
  }

  Value written(Value array, llvm::ArrayRef<Value> path, Value element) {
    if (path.empty())
      return element;
    const Value index = image(path[0]);
    const Value row = written(to_.make(Op::Select, {array, index}), path.drop_front(), element);
    return to_.make(Op::Store, {array, index, row});
  }

  Value image(Value term) {
    for (const Value hole : ir::holesOf(whole_, term))
      if (!images_.contains(hole))
        add(Op::Input, hole);
    return ir::translate(whole_, term, to_, images_);
  }

  /// One for each place where an array in memory is read.
  void findInstances() {
    std::vector<Value> roots = assumptions_;
    llvm::append_range(roots, llvm::make_second_range(nexts_));
    for (const ir::Target& target : targets_)
      llvm::append_range(roots, target.cases);
    std::set<std::pair<Path, Path>> seen;
    for (Value array : ir::stepCone(whole_, roots)) {
      if (whole_.type(array).isArray() || seen.size() == tuning::elementsMostIndices)
        continue;
      Path path;
      for (; whole_.op(array) == Op::Select; array = whole_.operand(array, 0))
        path.insert(path.begin(), whole_.operand(array, 1));
      if (path.empty() || whole_.op(array) != Op::Latch)
        continue;
      const std::vector<Path> kept = pathsOf(whole_.type(array));
      if (!llvm::is_contained(kept, path) && seen.emplace(kept[0], path).second)
        addInstance(kept[0], path);
    }
  }

  void addInstance(const Path& witnesses, const Path& indices) {
    ir::ValueMap replaced;
    for (const auto [witness, index] : llvm::zip(witnesses, indices))
      replaced[image(witness)] = image(index);
    for (const auto& [array, path] : cells_) {
      Path moved = path;
      for (Value& index : moved)
        if (const auto found = llvm::find(witnesses, index); found != witnesses.end())
          index = indices[found - witnesses.begin()];
      replaced[image(eliminator_.read(array, path))] = image(eliminator_.read(array, moved));
    }
    result_.instances.push_back(std::move(replaced));
  }

  ir::System& whole_;
  Eliminator eliminator_;
  Approximation result_;
  ir::System& to_ = result_.system;
  ir::ValueMap images_;
  std::vector<Cell> cells_; ///< A latch that is no array has one, with no index.
  std::vector<std::pair<Value, Value>> nexts_;
  std::vector<Value> assumptions_;
  std::vector<ir::Target> targets_;
};

} // namespace

std::optional<Approximation> atFreeIndices(ir::System& whole) try {
  std::optional<Approximation> result;
  ir::onLargeStack([&] { result = Approximator(whole).run(); });
  return result;
} catch (const Eliminator::TooLarge&) {
  return std::nullopt;
}

} // namespace lusv::backend
