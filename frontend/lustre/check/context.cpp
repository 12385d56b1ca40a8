#include "frontend/lustre/check/context.h"

namespace lusv::lustre::checking {

Context Context::giving(const Effects& taker) const {
  Context result = *this;
  if (taker.isCongruent) {
    result.isInChoose = true;
    result.later = nullptr;
  }
  return result;
}

Typed Context::error(const ir::Span& at, const llvm::Twine& message) const {
  reporter().diagnostics.error(at, message);
  return unknown();
}

Typed Context::mismatch(const ir::Span& at, llvm::ArrayRef<const Type*> involved,
                        const llvm::Twine& message) const {
  checker.isIncomplete = true;
  if (llvm::any_of(involved, [](const Type* each) { return each->kind == Type::Unknown; }))
    return unknown();
  const bool isGeneric = llvm::any_of(involved, [](const Type* each) { return each->isGeneric; });
  if (isGeneric && isTemplate())
    return unknown();
  if (!isGeneric || (node && !names()[names().of(node->name)].isUsed))
    return error(at, message);
  reporter().diagnostics.warning(at, message + "; this is accepted only where each instance is "
                                               "well typed");
  return unknown();
}

bool Context::agree(const Type& a, const Type& b, const ir::Span& at,
                    llvm::function_ref<std::string()> message) const {
  const Fit found = fit(a, b);
  if (found == Fit::No)
    mismatch(at, {&a, &b}, message());
  else if (found == Fit::ForSomeSizes && node && !isTemplate() &&
           names()[names().of(node->name)].isUsed)
    reporter().diagnostics.warning(at, "the sizes here agree only for some constants; this is "
                                       "accepted only where each instance is well typed");
  return found != Fit::No;
}

bool Context::expect(const Type& wanted, const Type& given, const ir::Span& at,
                     const llvm::Twine& what) const {
  return agree(wanted, given, at, [&] {
    const bool wantsReal = wanted.kind == Type::Real && given.kind == Type::Integer;
    return what.str() + " must be " + toString(wanted) + ", not " + toString(given) +
           (wantsReal ? "; write 1.0 for 1, or convert with real(...)" : "");
  });
}

void Context::give(const Variable& variable, const Type& wanted, const Typed& given,
                   const ir::Span& at, const llvm::Twine& what) const {
  if (!expect(wanted, *given.type, at, what) || !reporter().followsJKind(Difference::Subranges))
    return;
  if (isWithin(*given.type, wanted))
    return;
  // What only an instance can tell is a property to prove.
  if (given.mayBeConstant && !given.value.known)
    checker.mayLeaveRange.insert(&variable);
  else
    error(at, "this value's type does not fit the subrange; with --dialect kind2, that it fits is "
              "a property to prove");
}

void Context::cause(const Effects& caused, const ir::Span& at, const llvm::Twine& what,
                    bool isCall) const {
  *effects |= caused;
  const char* why = isCall ? ", which has memory or an 'any'" : "";
  if (isInChoose && (caused.hasMemory || caused.chooses))
    error(at, "a 'choose' or a function with no body depends only on the variables that it names, "
              "so it cannot use '" +
                  what + "'" + why + "; name the value first, or use 'any'");
  if (!node || node->kind != Node::Function || !caused.needsNode)
    return;
  const std::string function = "function '" + node->name.text.str() + "' cannot ";
  if (isCall)
    error(at, function + "use '" + what + "'" + why);
  else
    error(at, function + (caused.chooses ? "use 'any'; write 'choose', or make it a node"
                                         : "have memory; make it a node"));
}

void Context::lacksFirstValue(const ir::Location& at, const llvm::Twine& message) const {
  if (checker.options.needsFirstValues)
    reporter().diagnostics.error(at, message);
  else
    reporter().diagnostics.warning(at, message);
}

} // namespace lusv::lustre::checking
