#include "ir/binders.h"

#include "ir/builder.h"

#include <llvm/ADT/SetVector.h>

namespace lusv::ir {
namespace {

/// Rebuilds the parts of a term that `changes`, each by how many of the term's binders it is under.
Value rewrite(Graph& graph, Value root, llvm::function_ref<bool(Value, uint32_t)> changes,
              llvm::function_ref<Value(Value, uint32_t)> leaf, Make make) {
  using Place = std::pair<Value, uint32_t>;
  llvm::DenseMap<Place, Value> images;
  const auto image = [&](Place at) {
    return changes(at.first, at.second) ? images.lookup(at) : at.first;
  };
  for (std::vector<Place> stack{{root, 0}}; !stack.empty();) {
    const auto [value, depth] = stack.back();
    if (image({value, depth})) {
      stack.pop_back();
      continue;
    }
    const size_t height = stack.size();
    llvm::SmallVector<Value> operands;
    for (const Value operand :
         graph.isOpen(value) ? graph.operands(value) : llvm::ArrayRef<Value>())
      if (const Place part{operand, depth + (isBinder(graph.op(value)) ? 1 : 0)};
          !operands.emplace_back(image(part)))
        stack.push_back(part);
    if (stack.size() == height)
      images[{value, depth}] = operands.empty()
                                   ? leaf(value, depth)
                                   : make(graph.op(value), operands, graph.parameter(value));
  }
  return image({root, 0});
}

Value rewriteLoose(Graph& graph, Value root, llvm::function_ref<Value(Value, uint32_t)> leaf,
                   Make make) {
  return rewrite(
      graph, root, [&](Value value, uint32_t depth) { return graph.contents(value).loose > depth; },
      leaf, make);
}

Value variable(Graph& graph, Value like, uint32_t index) {
  return graph.make(Op::Bound, {}, {graph.type(like), index});
}

} // namespace

Value newHole(Graph& graph, Type type) { return graph.make(Op::Hole, {}, {type, graph.size()}); }

std::vector<Value> holesOf(const Graph& graph, llvm::ArrayRef<Value> roots) {
  llvm::SmallSetVector<Value, 8> parts(roots.begin(), roots.end());
  std::vector<Value> holes;
  for (size_t done = 0; done < parts.size(); ++done) {
    if (graph.op(parts[done]) == Op::Hole)
      holes.push_back(parts[done]);
    if (graph.contents(parts[done]).hole)
      parts.insert_range(graph.operands(parts[done]));
  }
  llvm::sort(holes);
  return holes;
}

Value bindParameters(Graph& graph, llvm::ArrayRef<Value> holes, Value body) {
  return rewrite(
      graph, body, [&](Value value, uint32_t) -> bool { return graph.contents(value).hole; },
      [&](Value hole, uint32_t depth) {
        const auto* found = llvm::find(holes, hole);
        return found == holes.end() ? hole : variable(graph, hole, depth + (found - holes.begin()));
      },
      [&](Op op, llvm::ArrayRef<Value> operands, Parameter parameter) {
        return graph.make(op, operands, parameter);
      });
}

Value bind(Graph& graph, Op binder, Value hole, Value body) {
  const Value closed = bindParameters(graph, hole, body);
  if (closed != body)
    return graph.make(binder, {variable(graph, hole, 0), closed});
  // No type is empty.
  return binder != Op::Lambda
             ? body
             : Builder(graph).make(Op::Fill, body,
                                   {Type::array(graph.type(hole), graph.type(body))});
}

Value bindAll(Graph& graph, Op binder, llvm::ArrayRef<Value> holes, Value body) {
  for (const Value hole : llvm::reverse(holes))
    body = bind(graph, binder, hole, body);
  return body;
}

Value substitute(Graph& graph, Value root, const llvm::DenseMap<Value, Value>& images, Make make) {
  return rewrite(
      graph, root,
      [&](Value value, uint32_t) { return graph.isOpen(value) || images.contains(value); },
      [&](Value value, uint32_t) { return images.lookup_or(value, value); }, make);
}

Value closeOver(Graph& graph, Value term, llvm::ArrayRef<Value> arguments) {
  return rewriteLoose(
      graph, term,
      [&](Value bound, uint32_t depth) { return arguments[graph.index(bound) - depth]; },
      [&](auto... parts) { return graph.make(parts...); });
}

Value instantiate(Graph& graph, Value binder, Value argument, Make make) {
  const auto replace = [&](Value bound, uint32_t depth) {
    if (graph.index(bound) > depth)
      return variable(graph, bound, graph.index(bound) - 1);
    return rewriteLoose(
        graph, argument,
        [&](Value own, uint32_t) { return variable(graph, own, graph.index(own) + depth); }, make);
  };
  return rewriteLoose(graph, graph.operand(binder, 1), replace, make);
}

Value readThrough(Graph& graph, Value array, Value index, Make make, bool isThorough) {
  const auto sources = [&](Value each) -> llvm::ArrayRef<Value> {
    const llvm::ArrayRef<Value> operands = graph.operands(each);
    switch (isThorough || graph.contents(each).binder ? graph.op(each) : Op::Const) {
    case Op::Store: return operands.take_front();
    case Op::Ite: return operands.drop_front();
    case Op::Merge: return operands;
    default: return {};
    }
  };
  llvm::SmallSetVector<Value, 8> found;
  found.insert(array);
  for (size_t done = 0; done < found.size(); ++done)
    found.insert_range(sources(found[done]));
  auto arrays = found.takeVector();
  llvm::sort(arrays);

  llvm::DenseMap<Value, Value> elements;
  for (const Value each : arrays) {
    const Op op = graph.op(each);
    const llvm::ArrayRef<Value> operands = graph.operands(each);
    Value element;
    if (op == Op::Lambda)
      element = instantiate(graph, each, index, make);
    else if (sources(each).empty())
      element = Builder(graph).make(Op::Select, {each, index});
    else if (op == Op::Store)
      element =
          make(Op::Ite,
               {make(Op::Eq, {operands[1], index}, {}), operands[2], elements[operands[0]]}, {});
    else
      element = make(Op::Ite,
                     {op == Op::Ite ? operands[0] : elements.at(operands[0]),
                      elements.at(operands[1]), elements.at(operands[2])},
                     {});
    elements[each] = element;
  }
  return elements.at(array);
}

} // namespace lusv::ir
