#include "modal/solve/worlds.h"

#include "modal/solve/tuning.h"

#include <bit>

namespace lusv::modal {

uint32_t Worlds::add(World world) {
  const uint32_t number = pending_.emplace_back(worlds_.size());
  offered_.resize(number / 64 + 1);
  for (const Literal literal : worlds_.emplace_back(std::move(world)).truths) {
    llvm::SmallVector<Block, 0>& blocks = satisfying_[literal];
    if (blocks.empty() || blocks.back().number != number / 64)
      blocks.push_back({number / 64, 0});
    blocks.back().worlds |= bit(number);
  }
  return number;
}

void Worlds::keepFrom(uint32_t first) {
  for (; !pending_.empty() && pending_.back() >= first; pending_.pop_back())
    worlds_[pending_.back()].isPending = false;
}

void Worlds::dropFrom(uint32_t first) {
  for (; !pending_.empty() && pending_.back() >= first; pending_.pop_back()) {
    const uint32_t world = pending_.back();
    const World dropped = std::exchange(worlds_[world], {});
    offered_[world / 64] &= ~bit(world);
    if (world + 1 < worlds_.size())
      continue;
    worlds_.pop_back();
    for (const Literal literal : dropped.truths) {
      satisfying_[literal].back().worlds &= ~bit(world);
      if (satisfying_[literal].back().worlds == 0)
        satisfying_[literal].pop_back();
    }
  }
}

/// The numbers of a literal's blocks rise, so its last one bounds where this one can be.
uint64_t Worlds::among(uint32_t block, Literal literal) const {
  llvm::ArrayRef<Block> blocks = satisfying_[literal];
  if (blocks.empty() || blocks.back().number < block)
    return 0;
  blocks = blocks.take_back(blocks.back().number - block + 1);
  const Block* found = blocks.front().number >= block
                           ? blocks.begin()
                           : std::ranges::lower_bound(blocks, block, {}, &Block::number);
  return found->number == block ? found->worlds : 0;
}

bool Worlds::isThorough(llvm::ArrayRef<Literal> literals) const {
  return llvm::any_of(literals,
                      [&](Literal each) { return satisfying_[each].size() <= tuning::mostBlocks; });
}

std::optional<uint32_t> Worlds::find(llvm::ArrayRef<Literal> literals,
                                     llvm::function_ref<bool(const World&)> test) const {
  llvm::SmallVector<Literal, 64> order(llvm::reverse(literals));
  const Literal rarest =
      std::ranges::min(order, {}, [&](Literal each) { return satisfying_[each].size(); });
  for (const Block& block :
       llvm::reverse(llvm::ArrayRef(satisfying_[rarest]).take_back(tuning::mostBlocks))) {
    uint64_t left = block.worlds & offered_[block.number];
    // What thins out one block tends to thin out the next, so it moves to the front.
    for (size_t i = 0, front = 0; left != 0 && i < order.size(); ++i) {
      const uint64_t before = std::exchange(left, left & among(block.number, order[i]));
      if (left != before)
        std::swap(order[left == 0 ? 0 : front++], order[i]);
    }
    for (; left != 0; left ^= std::bit_floor(left))
      if (const uint32_t world = 64 * block.number + std::bit_width(left) - 1; test(worlds_[world]))
        return world;
  }
  return std::nullopt;
}

} // namespace lusv::modal
