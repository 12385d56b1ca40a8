// From the names that a user gives to the targets and streams that they mean.
#include "tools/liblusv/model.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::detail {
namespace {

using ir::Value;

Value booleanStream(const ir::System& system, llvm::StringRef name) {
  const Value stream = streamMeant(system, name);
  return stream && system.type(stream).isBool() ? stream : Value();
}

/// With those that were numbered because they have the same label.
std::vector<const ir::Target*> targetsNamed(llvm::ArrayRef<ir::Target> all,
                                            const std::string& name) {
  std::vector<const ir::Target*> found;
  for (const ir::Target& each : all)
    if (llvm::StringRef rest = each.name;
        rest.consume_front(name) &&
        (rest.empty() || (rest.consume_front(" #") && llvm::all_of(rest, llvm::isDigit))))
      found.push_back(&each);
  return found;
}

} // namespace

Value streamMeant(const ir::System& system, llvm::StringRef name) {
  const auto rank = [&](Value stream) {
    const ir::Role role = system.stream(stream).role;
    return role == ir::Role::Hidden ? 0 : role == ir::Role::Input ? 1 : 2;
  };
  Value best = system.find(name);
  for (unsigned n = 2; const Value other = system.find(name.str() + "#" + std::to_string(n)); ++n)
    best = best && rank(other) > rank(best) ? other : best;
  return best;
}

std::vector<Value> visibleStreams(const ir::System& system) {
  std::vector<Value> streams;
  for (const llvm::ArrayRef<Value> named : {system.inputs(), system.latches(), system.wires()})
    llvm::copy_if(named, std::back_inserter(streams),
                  [&](Value value) { return system.stream(value).role != ir::Role::Hidden; });
  return streams;
}

/// The name as the model spells it. Only one that differs in letter case alone stands in for it.
std::string Model::spelling(llvm::ArrayRef<ir::System*> systems, const std::string& name,
                            bool orTarget) const {
  std::set<std::string> known;
  for (const ir::System* system : systems) {
    if (booleanStream(*system, name))
      return name;
    if (orTarget)
      for (const ir::Target& target : system->targets)
        known.insert(target.name);
    for (const Value stream : visibleStreams(*system))
      if (system->type(stream).isBool() && !system->stream(stream).call)
        known.insert(system->stream(stream).name);
  }
  if (known.contains(name))
    return name;
  if (llvm::any_of(systems, [&](const ir::System* system) { return system->find(name); }))
    refuse(Failure::Request, "stream '" + name + "' is not Boolean");
  std::vector<std::string> alike;
  llvm::copy_if(known, std::back_inserter(alike),
                [&](llvm::StringRef each) { return each.equals_insensitive(name); });
  if (alike.size() != 1)
    refuse(Failure::Request, llvm::Twine("no ") + (orTarget ? "property or " : "") +
                                 "Boolean stream is named '" + name + "'" +
                                 ir::didYouMean(name, std::vector(known.begin(), known.end())));
  diagnostics_.warning({}, "nothing is named '" + name + "', so '" + alike[0] + "' is checked");
  return alike[0];
}

void Model::selectProperties(llvm::ArrayRef<ir::System*> systems,
                             llvm::ArrayRef<std::string> names) const {
  if (names.empty())
    return;
  std::vector<std::string> wanted;
  for (const std::string& name : names)
    if (const std::string own = spelling(systems, name, true); !llvm::is_contained(wanted, own))
      wanted.push_back(own);
  for (ir::System* system : systems) {
    const std::vector<ir::Target> declared = std::exchange(system->targets, {});
    std::set<const ir::Target*> taken;
    for (const std::string& name : wanted) {
      const std::vector<const ir::Target*> found = targetsNamed(declared, name);
      for (const ir::Target* each : found)
        if (taken.insert(each).second)
          system->targets.push_back(*each);
      if (const Value stream = booleanStream(*system, name); stream && found.empty())
        system->targets.push_back({name,
                                   {system->is(stream, false)},
                                   ir::Target::Kind::Property,
                                   system->stream(stream).location,
                                   ir::Target::Origin::Annotation,
                                   system->stream(stream).call,
                                   system->stream(stream).id});
    }
  }
}

void Model::addReachTargets(llvm::ArrayRef<ir::System*> systems,
                            llvm::ArrayRef<std::string> names) const {
  for (const std::string& given : names) {
    const std::string name = spelling(systems, given, false);
    for (ir::System* system : systems) {
      const Value stream = booleanStream(*system, name);
      const auto isSame = [&](const ir::Target& each) {
        return each.kind == ir::Target::Kind::Reach && each.cases.size() == 1 &&
               each.cases[0] == system->is(stream, true);
      };
      if (!stream || llvm::any_of(system->targets, isSame))
        continue;
      const bool isTaken =
          llvm::any_of(system->targets, [&](const ir::Target& each) { return each.name == name; });
      system->targets.push_back({isTaken ? name + " (reach)" : name,
                                 {system->is(stream, true)},
                                 ir::Target::Kind::Reach,
                                 system->stream(stream).location,
                                 ir::Target::Origin::Annotation,
                                 system->stream(stream).call,
                                 system->stream(stream).id});
    }
  }
}

void Model::requireStreams(llvm::ArrayRef<ir::System*> systems,
                           llvm::ArrayRef<std::string> names) const {
  for (const std::string& name : names) {
    if (llvm::any_of(systems,
                     [&](ir::System* system) { return !streamsNamed(*system, name).empty(); }))
      continue;
    std::vector<std::string> known;
    for (const ir::System* system : systems)
      for (const Value stream : visibleStreams(*system))
        known.push_back(system->stream(stream).name);
    refuse(Failure::Request, "no stream is named '" + name + "'" + ir::didYouMean(name, known));
  }
}

std::vector<Value> streamsNamed(const ir::System& system, llvm::StringRef name) {
  if (const Value exact = streamMeant(system, name))
    return {exact};
  const auto matches = [&](llvm::StringRef own) {
    return own.consume_front(name) && (own.empty() || own[0] == '.' || own[0] == '[');
  };
  std::vector<Value> parts, inCallees;
  for (const Value stream : visibleStreams(system)) {
    const ir::Stream& source = system.stream(stream);
    if (matches(source.name))
      parts.push_back(stream);
    // `filter.sum` and `sum` both name `top~0.filter~1.sum`.
    if (!source.call)
      continue;
    std::string plain(llvm::StringRef(source.name).substr(pathOf(source.call).size() + 1));
    for (const ir::Call* call = source.call.get(); call; call = call->caller.get())
      plain.insert(0, call->callee + ".");
    for (const llvm::StringRef path : {llvm::StringRef(plain), llvm::StringRef(source.name)})
      for (llvm::StringRef rest = path; !rest.empty(); rest = rest.split('.').second)
        if (matches(rest) && (inCallees.empty() || inCallees.back() != stream))
          inCallees.push_back(stream);
  }
  return parts.empty() ? inCallees : parts;
}

Shown shownTarget(ir::System& system, const ir::Target& target) {
  const Value reached = system.any(target.cases);
  if (const Value stream = booleanStream(system, target.name);
      stream && system.presence(stream) &&
      reached == system.is(stream, target.kind == ir::Target::Kind::Reach))
    return {target.name, stream};
  if (target.kind == ir::Target::Kind::Reach)
    return {target.name, reached};
  return {target.name, system.op(reached) == ir::Op::Not ? system.operand(reached, 0)
                                                         : system.make(ir::Op::Not, reached)};
}

} // namespace lusv::detail
