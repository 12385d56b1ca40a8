#include "backend/verdict/recursion.h"

#include "backend/verdict/hypotheses.h"
#include "backend/verdict/verdict.h"

namespace lusv::backend {

Recursion::Recursion(const ir::Module& module, Scheduler& scheduler, Options options)
    : module_(module), scheduler_(scheduler), options_(std::move(options)) {
  for (const ir::ModuleNode& node : module.nodes)
    if (node.isRecursive)
      for (const ir::Item* guarantee : Hypotheses::of(node))
        assumed_.insert(guarantee->id);
  startRound();
}

void Recursion::await(std::function<void(const Trusted&)> then) {
  if (open_ == 0)
    return then(assumed_);
  waiting_.push_back(std::move(then));
}

void Recursion::startRound() {
  open_ = 1;
  for (const auto [index, node] : llvm::enumerate(module_.nodes))
    if (node.defines != ir::noId)
      prove(index);
  endProof();
}

void Recursion::prove(ir::NodeIndex definition) try {
  const Root root{&module_, definition, true};
  std::map<ir::Id, ir::Id> proves;
  for (const ir::Item* guarantee : Hypotheses::of(root.node()))
    if (assumed_.contains(guarantee->subject))
      proves[guarantee->id] = guarantee->subject;
  ir::Diagnostics unused;
  std::optional<ir::Inlined> made =
      proves.empty() ? std::nullopt
                     : root.inlineAt({.trusted = assumed_}, unused, options_.cancellation);
  if (!made)
    return;
  const auto model = std::make_shared<ir::Inlined>(std::move(*made));
  std::erase_if(model->system.targets,
                [&](const ir::Target& each) { return each.call || !proves.contains(each.id); });
  open_ += model->system.targets.size();
  const auto settled = [=, this](uint32_t target, const Outcome& outcome, Stop) {
    if (judge(*model, outcome).verdict == Reachability::Unreachable)
      proved_.insert(proves.at(model->system.targets[target].id));
    endProof();
  };
  scheduler_.submit(options_.request(model->system), {settled, {}, options_.warning},
                    std::chrono::steady_clock::now() +
                        std::chrono::duration_cast<std::chrono::milliseconds>(options_.patience));
} catch (const ir::Cancelled&) {
  return;
}

void Recursion::endProof() {
  if (--open_ != 0)
    return;
  if (proved_ != assumed_) {
    assumed_ = std::exchange(proved_, {});
    return startRound();
  }
  for (const auto& then : std::exchange(waiting_, {}))
    then(assumed_);
}

} // namespace lusv::backend
