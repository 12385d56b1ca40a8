// The tree of instances below a main node, and what each makes of its node's items.
#pragma once

#include "passes/module/inline.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

namespace lusv::passes {

/// Thrown once an error has been reported.
struct NotInlined {};

struct Frame {
  const ir::ModuleNode& node;
  ir::NodeIndex index;
  Frame* parent = nullptr;
  const ir::Instance* instance = nullptr; ///< Null for the main node and the globals.
  ir::CallRef call;
  std::string prefix; ///< Of names: the call's path and a dot.
  bool asCallee = false;
  /// By position in the node's instances. One that is shared may have another parent.
  std::vector<Frame*> callees;

  llvm::DenseMap<ir::Value, ir::Value> images{};
  std::map<ir::Id, ir::Value> clocks{}; ///< The conditions of its Clock items, by subject.
  bool isSampled = false;               ///< Its instance, or one that leads to it, has a Clock.
  bool isFamily = false; ///< Its instance, or one that leads to it, is `over` a variable.
  /// As in the options. Null for what the constants call, which runs beside every proof.
  const std::set<ir::Id>* trusted = nullptr;

  bool isMain() const { return instance == nullptr; }
};

enum class Treatment : uint8_t { Ignored, Assumed, Checked, Sought };
Treatment treatment(const ir::Item& item, const Frame& frame, const ir::Rules& rules);

/// The globals, the main node's frame, and all that they call.
class Frames {
public:
  Frames(const ir::Module& module, ir::NodeIndex main, ir::Diagnostics& diagnostics,
         InlineOptions& options);

  Frame& globals() { return all[0]; }
  Frame& main() { return all[1]; }

  std::deque<Frame> all;

private:
  using CallKey = std::pair<ir::NodeIndex, std::vector<std::pair<const Frame*, ir::Value>>>;

  void expand(Frame& frame, const Frame* clock, llvm::StringMap<unsigned>& counts);
  void count(const Frame& frame);
  void checkSize(ir::NodeIndex main);
  [[noreturn]] void overLimit(const ir::Location& at, const llvm::Twine& what, size_t limit);

  const ir::Module& module_;
  ir::Diagnostics& diagnostics_;
  ir::Cancellation& cancellation_;
  std::map<CallKey, Frame*> shared_;
  size_t streams_ = 0, nameBytes_ = 0;
};

} // namespace lusv::passes
