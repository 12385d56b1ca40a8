// From the names that a user gives to the targets and streams that they mean.
#include "tools/liblusv/model.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/GlobPattern.h>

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

bool matchesGlob(llvm::StringRef glob, const std::string& node, const std::string& label) {
  const auto pattern = llvm::expectedToOptional(llvm::GlobPattern::create(glob));
  return glob.find_first_of("*?[") != llvm::StringRef::npos && pattern &&
         (pattern->match(label) || pattern->match(node + "." + label));
}

/// What a name means in one system: its properties, or else a Boolean stream.
std::vector<ir::Target> meantBy(ir::System& system, llvm::ArrayRef<ir::Target> declared,
                                const std::string& name) {
  std::vector<ir::Target> found;
  for (const ir::Target* each : targetsNamed(declared, name))
    found.push_back(*each);
  if (const Value stream = booleanStream(system, name); stream && found.empty())
    found.push_back({name,
                     {system.is(stream, false)},
                     ir::Target::Kind::Property,
                     system.stream(stream).location,
                     ir::Target::Origin::Annotation,
                     system.stream(stream).call,
                     system.stream(stream).id});
  return found;
}

} // namespace

bool maySelect(llvm::ArrayRef<std::string> names, const std::string& node,
               const std::string& label) {
  return names.empty() || llvm::any_of(names, [&](llvm::StringRef name) {
           const llvm::StringRef plain = name.split(" #").first;
           return name == label || plain.equals_insensitive(label) ||
                  plain.equals_insensitive(node + "." + label) || matchesGlob(name, node, label);
         });
}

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
  // A name may also be given as it is printed, and be misspelt so.
  for (const ir::System* system :
       orTarget&& alike.empty() ? systems : llvm::ArrayRef<ir::System*>())
    for (const ir::Target& target : system->targets)
      if (const std::string printed = *known.insert(system->name + "." + target.name).first;
          llvm::StringRef(printed).equals_insensitive(name))
        alike.push_back(printed);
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
  std::vector<std::vector<ir::Target>> chosen(systems.size());
  // Returns whether it finds any.
  const auto take = [&](llvm::function_ref<std::vector<ir::Target>(ir::System&)> find) {
    bool isFound = false;
    for (const auto [system, own] : llvm::zip(systems, chosen)) {
      for (ir::Target& target : find(*system)) {
        isFound = true;
        if (std::ranges::count(own, target.name, &ir::Target::name) == 0)
          own.push_back(std::move(target));
      }
    }
    return isFound;
  };
  const auto takeExact = [&](const std::string& name) {
    return take([&](ir::System& system) { return meantBy(system, system.targets, name); }) ||
           take([&](ir::System& system) {
             llvm::StringRef rest = name;
             return rest.consume_front(system.name + ".")
                        ? meantBy(system, system.targets, rest.str())
                        : std::vector<ir::Target>();
           });
  };
  for (const std::string& name : names) {
    const auto byGlob = [&](const ir::System& system) {
      std::vector<ir::Target> found = system.targets;
      std::erase_if(found, [&](const ir::Target& each) {
        return !matchesGlob(name, system.name, each.name);
      });
      return found;
    };
    if (!takeExact(name) && !take(byGlob))
      takeExact(spelling(systems, name, true));
  }
  for (const auto [system, own] : llvm::zip(systems, chosen))
    system->targets = std::move(own);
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
