#include "tools/liblusv/cache_entry.h"

#include "frontend/irtext/reader.h"
#include "ir/cone.h"
#include "ir/printer.h"
#include "ir/scalar_text.h"
#include "ir/translate.h"

#include <llvm/Support/JSON.h>
#include <llvm/Support/Regex.h>

namespace lusv::detail {
namespace {

namespace json = llvm::json;
using ir::Op;
using ir::Value;
using Texts = std::vector<std::string>;

constexpr int formatVersion = 1;
/// A deeper claim is not stored, since its check would hold up the engines if it were stale.
constexpr int deepestClaim = 128;
/// Of brackets. The parser recurses, and no value in an entry is half as deep.
constexpr int deepestText = 5000;
constexpr uint64_t mostSteps = uint64_t{1} << 60;

struct StoredClaim {
  int k = 0;
  std::optional<int> compared;
};

struct StoredTrace {
  std::vector<uint64_t> repeats;
  std::map<std::string, Texts> variables;
  std::map<std::string, std::vector<Texts>> functions; ///< Arguments, and then the result.
};

bool isLength(llvm::ArrayRef<uint64_t> repeats) {
  uint64_t steps = 0;
  for (const uint64_t each : repeats)
    steps = llvm::SaturatingAdd(steps, each);
  return steps != 0 && steps <= mostSteps && !llvm::is_contained(repeats, 0);
}

bool fromJSON(const json::Value& value, StoredClaim& claim, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("k", claim.k) && object.map("compared", claim.compared) &&
         claim.k > 0 && claim.k <= deepestClaim && claim.compared.value_or(0) >= 0;
}

bool fromJSON(const json::Value& value, StoredTrace& trace, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("repeats", trace.repeats) &&
         object.map("variables", trace.variables) && object.map("functions", trace.functions) &&
         isLength(trace.repeats);
}

/// Names with no places in them, since an edit moves the lines below it.
struct Keys {
  explicit Keys(const ir::System& system) {
    for (const Value variable : llvm::concat<const Value>(system.inputs(), system.latches()))
      variables[make(ir::info(system.op(variable)).name, system.stream(variable).name)] = variable;
    for (const ir::Function& function : system.functions())
      functions.push_back(make("function", function.name));
  }

  std::map<std::string, Value> variables;
  Texts functions;

private:
  std::string make(llvm::StringRef kind, std::string name) {
    static const llvm::Regex place("@[0-9]+:[0-9]+(#[0-9]+)?");
    while (llvm::StringRef(name).contains('@') && place.match(name))
      name = place.sub("", name);
    name = kind.str() + " " + json::fixUTF8(name);
    return name + " " + std::to_string(seen_[name]++);
  }

  llvm::StringMap<unsigned> seen_;
};

json::Value writeTrace(const ir::System& system, const Keys& keys, const ir::Trace& trace) {
  json::Array repeats;
  for (size_t row = 0; row < trace.inputs.size(); ++row)
    repeats.push_back(trace.steps(row));
  json::Object variables, functions;
  for (const auto& [key, variable] : keys.variables) {
    Texts values;
    if (system.op(variable) == Op::Input)
      for (const std::vector<ir::Scalar>& row : trace.inputs)
        values.push_back(ir::toString(row[system.index(variable)]));
    else if (!system.init(variable))
      values.push_back(ir::toString(trace.initial[system.index(variable)]));
    if (!values.empty())
      variables[key] = values;
  }
  for (const auto [key, table] : llvm::zip(keys.functions, trace.functions)) {
    std::vector<Texts> rows;
    for (const auto& [arguments, result] : table) {
      Texts& row = rows.emplace_back();
      for (const ir::Scalar& value :
           llvm::concat<const ir::Scalar>(arguments, llvm::ArrayRef(result)))
        row.push_back(ir::toString(value));
    }
    functions[key] = rows;
  }
  return json::Object{{"repeats", std::move(repeats)},
                      {"variables", std::move(variables)},
                      {"functions", std::move(functions)}};
}

/// What is missing, or no longer of its type, is zero.
ir::Trace readTrace(const ir::System& system, const Keys& keys, StoredTrace stored) {
  const auto scalar = [](const std::string& text, ir::Type type) {
    return llvm::expectedToOptional(ir::parseScalar(text, type)).value_or(ir::Scalar::zero(type));
  };
  ir::Trace trace = ir::zeroTrace(system, stored.repeats.size());
  if (llvm::any_of(stored.repeats, [](uint64_t steps) { return steps > 1; }))
    trace.repeats = stored.repeats;
  for (const auto& [key, variable] : keys.variables)
    for (const auto [row, text] : llvm::zip(trace.inputs, stored.variables[key]))
      (system.op(variable) == Op::Input ? row : trace.initial)[system.index(variable)] =
          scalar(text, system.type(variable));
  for (const auto [key, function, table] :
       llvm::zip(keys.functions, system.functions(), trace.functions)) {
    for (const Texts& row : stored.functions[key]) {
      if (row.size() != 1 && row.size() != function.parameters.size() + 1)
        continue;
      std::vector<ir::Scalar> arguments;
      for (const auto [text, type] : llvm::zip(llvm::drop_end(row), function.parameters))
        arguments.push_back(scalar(text, type));
      table[arguments] = scalar(row.back(), function.result);
    }
  }
  return trace;
}

/// Gives the stored variables their images. Returns, by id, the stored values that have one.
std::vector<bool> match(const ir::System& stored, const ir::System& system, const Keys& keys,
                        ir::ValueMap& images) {
  std::vector<bool> isKnown(stored.size());
  for (uint32_t id = 0; id < stored.size(); ++id) {
    const Value value{id};
    const Op op = stored.op(value);
    isKnown[id] = !ir::isModal(op) && llvm::all_of(stored.operands(value), [&](Value each) -> bool {
      return isKnown[each.id];
    });
    if (isVariable(op)) {
      const auto found = keys.variables.find(stored.stream(value).name);
      isKnown[id] =
          found != keys.variables.end() && system.type(found->second) == stored.type(value);
      if (isKnown[id])
        images[value] = found->second;
    } else if (op == Op::Apply) {
      const uint32_t number = stored.index(value);
      isKnown[id] =
          isKnown[id] && number < system.functions().size() &&
          system.functions()[number].parameters == stored.functions()[number].parameters &&
          system.functions()[number].result == stored.type(value);
    }
  }
  return isKnown;
}

/// The stored system's wires are, for each claim, the terms that it compares and then its formula.
llvm::Error readClaims(const ir::System& stored, llvm::ArrayRef<StoredClaim> claims,
                       ir::System& system, const Keys& keys, backend::DetachedProof& into) {
  ir::ValueMap images;
  const std::vector<bool> isKnown = match(stored, system, keys, images);
  const auto known = [&](std::vector<Value> parts, bool splits) {
    std::vector<Value> found;
    for (size_t done = 0; done < parts.size(); ++done)
      if (const Value part = parts[done]; isKnown[part.id])
        found.push_back(ir::translate(stored, part, system, images));
      else if (splits && (stored.op(part) == Op::And || stored.op(part) == Op::Wire))
        llvm::append_range(parts, stored.operands(part));
    return found;
  };
  llvm::ArrayRef<Value> wires = stored.wires();
  for (const auto& [k, compared] : claims) {
    const size_t count = compared.value_or(0);
    if (count >= wires.size() || !stored.type(wires[count]).isBool())
      return llvm::createStringError("a claim has no formula");
    ir::Claim claim{system.all(known({wires[count]}, true)), static_cast<unsigned>(k)};
    if (compared)
      claim.distinct = known(wires.take_front(count), false);
    wires = wires.drop_front(count + 1);
    into.push_back(backend::detachClaim(system, claim));
  }
  return llvm::Error::success();
}

} // namespace

std::string writeCacheEntry(const ir::System& system, const backend::Hints& evidence) {
  const Keys keys(system);
  llvm::DenseMap<Value, llvm::StringRef> keyOf;
  for (const auto& [key, variable] : keys.variables)
    keyOf[variable] = key;
  ir::System stored;
  stored.name = "claims";
  ir::copyFunctions(system, stored);
  const auto variable = [&](Op op, ir::Parameter parameter) {
    const llvm::StringRef key =
        keyOf.at((op == Op::Input ? system.inputs() : system.latches())[parameter.index]);
    return stored.find(key) ? stored.find(key)
                            : stored.addInput(parameter.type, {key.str(), ir::Role::Input});
  };
  json::Array claims, traces;
  std::set<std::pair<std::vector<Value>, unsigned>> seen;
  for (const backend::DetachedClaim& claim : evidence.claims) {
    if (claim.k > deepestClaim)
      continue;
    const std::vector<Value> roots = backend::attach(stored, claim.terms, variable);
    if (!seen.emplace(roots, claim.k).second)
      continue;
    for (const Value root : roots)
      stored.addWire(root, {"term" + std::to_string(stored.wires().size()), ir::Role::Local});
    claims.push_back(
        json::Object{{"k", claim.k},
                     {"compared", claim.comparesStates ? json::Value(roots.size() - 1) : nullptr}});
  }
  for (const ir::Trace& trace : evidence.traces)
    traces.push_back(writeTrace(system, keys, trace));

  std::string terms, text;
  llvm::raw_string_ostream termsOut(terms), out(text);
  ir::printHeader(termsOut);
  ir::print(stored, termsOut);
  out << json::Value(json::Object{{"lusv_cache", formatVersion},
                                  {"claims", std::move(claims)},
                                  {"terms", json::fixUTF8(terms)},
                                  {"traces", std::move(traces)}})
      << "\n";
  return text;
}

llvm::Error readCacheEntry(llvm::StringRef text, ir::System& system, backend::Hints& into) {
  for (int depth = 0; const char each : text) {
    depth += each == '[' || each == '{' ? 1 : each == ']' || each == '}' ? -1 : 0;
    if (depth > deepestText)
      return llvm::createStringError("it is nested too deeply");
  }
  llvm::Expected<json::Value> document = json::parse(text);
  if (!document)
    return llvm::createStringError("it is not JSON: " + llvm::toString(document.takeError()));
  json::Path::Root root("the entry");
  json::ObjectMapper object(*document, root);
  int version = 0;
  if (!object || !object.map("lusv_cache", version))
    return llvm::createStringError("it is not lusv's");
  if (version != formatVersion)
    return llvm::createStringError("it has format %d, and this lusv reads format %d", version,
                                   formatVersion);
  std::string terms;
  std::vector<StoredClaim> claims;
  std::vector<StoredTrace> traces;
  if (!object.map("terms", terms) || !object.map("claims", claims) || !object.map("traces", traces))
    return llvm::createStringError("a field is missing, or has a wrong value");
  ir::Diagnostics diagnostics;
  const irtext::Contents contents = irtext::read(ir::makeSource("terms", terms), diagnostics);
  if (contents.systems.size() != 1)
    return llvm::createStringError("its terms cannot be read");

  const Keys keys(system);
  for (StoredTrace& trace : traces)
    into.traces.push_back(readTrace(system, keys, std::move(trace)));
  return readClaims(contents.systems[0], claims, system, keys, into.claims);
}

} // namespace lusv::detail
