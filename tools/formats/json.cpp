#include "tools/formats/json.h"

#include "tools/formats/result_text.h"
#include "tools/formats/text.h"

#include <llvm/Support/FormatVariadic.h>

namespace lusv::formats {
namespace {

using llvm::json::OStream;

llvm::json::Array textsOf(const std::vector<std::string>& texts) {
  return llvm::json::Array(llvm::map_range(texts, jsonText));
}

void writeRows(OStream& json, const char* name, const Trace& trace) {
  json.attributeObject(name, [&] {
    for (const Trace::Row& row : trace.rows())
      onOneLine(json, row.name, row.values);
  });
}

template <class Item, class Write>
void writeObjects(OStream& json, const char* name, const std::vector<Item>& items, Write fields) {
  json.attributeArray(name, [&] {
    for (const Item& item : items)
      json.object([&] { fields(item); });
  });
}

void writeTrace(OStream& json, const PropertyResult& result) {
  const Trace& trace = *result.trace;
  json.attribute("length", trace.length());
  json.attribute("shortest", result.isShortest);
  if (result.optimum != Optimum::NotAsked)
    json.attribute("optimum", describe(result.optimum).word);
  const std::vector<uint64_t> steps = trace.steps();
  if (steps.size() != trace.length())
    json.attribute("steps", steps);
  writeRows(json, "trace", trace);
  json.attributeObject("causes", [&] {
    for (const Trace::Row& row : trace.rows()) {
      llvm::json::Array at;
      for (const size_t cause : row.causes)
        at.push_back(steps[cause]);
      if (!at.empty())
        onOneLine(json, row.name, std::move(at));
    }
  });
  if (!result.tree.empty())
    writeObjects(json, "tree", result.tree, [&](const NextStep& line) {
      json.attribute("depth", line.depth);
      json.attribute("exists", line.exists);
      json.attribute("formula", jsonText(line.formula));
      json.attribute("truth", line.truth);
      if (line.steps > 1)
        json.attribute("steps", line.steps);
      if (!line.trap.empty()) {
        json.attribute("trap", jsonText(line.trap));
        json.attribute("relation", line.relation);
      }
      json.attributeObject("values", [&] {
        for (const auto& [stream, value] : line.values)
          json.attribute(jsonText(stream), value);
      });
    });
}

void writeExplanations(OStream& json, const PropertyResult& result) {
  if (!result.reasons.empty())
    writeObjects(json, "reasons", result.reasons, [&](const Reason& reason) {
      json.attribute("depth", reason.depth);
      json.attribute("stream", jsonText(reason.stream));
      json.attribute("step", reason.step);
      json.attribute("value", reason.value);
      json.attribute("input", reason.isInput);
      writePlace(json, reason.place);
      json.attribute("source", jsonText(reason.source));
      if (reason.endLine > reason.place.line)
        json.attribute("end_line", reason.endLine);
      for (const auto& [name, ranges] :
           {std::pair("taken", &reason.taken), {"passed", &reason.passed}})
        if (!ranges->empty())
          onOneLine(json, name, llvm::json::Array(llvm::map_range(*ranges, toJson)));
    });
  if (const auto& invariant = result.invariant)
    json.attributeObject("invariant", [&] {
      json.attribute("k", invariant->k);
      json.attribute("distinct_states", invariant->needsDistinctStates);
      json.attribute("minimal", invariant->isMinimal);
      json.attribute("lemmas", textsOf(invariant->lemmas));
    });
  if (const auto& core = result.core)
    json.attributeObject("core", [&] {
      json.attribute("minimal", core->isMinimal);
      writeObjects(json, "items", core->items, [&](const Core::Item& item) {
        json.attribute("kind", item.isEquation ? "equation" : "assumption");
        writePlace(json, item.place);
        json.attribute("source", jsonText(item.source));
        if (item.endLine > item.place.line)
          json.attribute("end_line", item.endLine);
      });
    });
  if (result.counterexampleToInduction)
    writeRows(json, "counterexample_to_induction", *result.counterexampleToInduction);
}

void writeConflicts(OStream& json, const PropertyResult& result) {
  const auto writeEach = [&](const char* name, auto write) {
    json.attributeArray(name, [&] {
      for (const Conflict& conflict : result.conflicts)
        json.array([&] { llvm::for_each(conflict.guarantees, write); });
    });
  };
  writeEach("conflicts", [&](const Conflict::Guarantee& each) { json.value(jsonText(each.name)); });
  writeEach("conflict_places", [&](const Conflict::Guarantee& each) {
    json.object([&] { writePlace(json, each.place); });
  });
  json.attribute("minimal", llvm::all_of(result.conflicts, std::mem_fn(&Conflict::isMinimal)));
  if (result.hasAllConflicts)
    json.attribute("all_conflicts", *result.hasAllConflicts);
  if (result.trace)
    json.attribute("stuck_on", textsOf(result.stuckOn));
}

void writeCutSets(OStream& json, const CutSets& found) {
  json.attributeArray("cut_sets", [&] {
    for (const CutSet& set : found.sets)
      json.value(textsOf(set.names));
  });
  json.attribute("all_cut_sets", found.isComplete);
  writeObjects(json, "cut_set_traces", found.sets, [&](const CutSet& set) {
    json.attribute("length", set.trace.length());
    if (set.trace.steps().size() != set.trace.length())
      json.attribute("steps", set.trace.steps());
    writeRows(json, "trace", set.trace);
  });
}

void readConflicts(const llvm::json::Object& fields, PropertyResult& result) {
  const llvm::json::Array none;
  const llvm::json::Array* conflicts = fields.getArray("conflicts");
  for (const llvm::json::Value& names : conflicts ? *conflicts : none) {
    Conflict& conflict = result.conflicts.emplace_back();
    conflict.isMinimal = fields.getBoolean("minimal").value_or(false);
    for (const llvm::json::Value& name : names.getAsArray() ? *names.getAsArray() : none)
      conflict.guarantees.push_back({name.getAsString().value_or("").str()});
  }
}

void writeName(OStream& json, const PropertyResult& result) {
  json.attribute("node", jsonText(result.node));
  json.attribute("name", jsonText(result.name));
}

void writeResult(OStream& json, const PropertyResult& result, const std::string& file) {
  writeName(json, result);
  json.attribute("verdict", toString(result.verdict));
  if (result.verdict == Verdict::Unknown) {
    json.attribute("reason", result.reason);
    if (result.origin != Origin::Contract)
      json.attribute("holds_for", result.holdsFor);
  } else {
    json.attribute("engine", result.engine);
  }
  json.attributeBegin("seconds");
  json.rawValue(llvm::formatv("{0:F3}", result.seconds).str());
  json.attributeEnd();
  if (!file.empty())
    json.attribute(result.certificate.empty() ? "trace_file" : "certificate", jsonText(file));
  if (!result.contracts.empty())
    json.attribute("contracts", result.contracts);
  if (!result.unproved.empty())
    json.attribute("unproved", textsOf(result.unproved));
  if (result.isVacuous)
    json.attribute("vacuous", true);
  writeObjections(json, result.objections);
  if (result.isInDoubt)
    json.attribute("vacuity_unknown", true);
  if (result.cutSets)
    writeCutSets(json, *result.cutSets);
  if (!result.conflicts.empty())
    writeConflicts(json, result);
  if (result.trace)
    writeTrace(json, result);
  writeExplanations(json, result);
  writePlace(json, result.place);
}

} // namespace

void writeDocument(llvm::raw_ostream& to, unsigned indent,
                   const std::vector<Diagnostic>& diagnostics, const Provenance& run,
                   JsonFields fields) {
  OStream json(to, indent);
  json.object([&] {
    json.attribute("format", 1);
    json.attribute("run", run.json());
    fields(json);
    json.attributeArray("diagnostics", [&] {
      for (const Diagnostic& each : diagnostics)
        json.object([&] {
          json.attribute("severity", each.severity);
          writePlace(json, {each.file, each.line, each.column});
          json.attribute("message", jsonText(each.message));
        });
    });
  });
}

void writePlace(OStream& json, const Place& place) {
  if (!place.file.empty())
    json.attribute("file", jsonText(place.file));
  if (place.line != 0)
    json.attribute("line", place.line);
  if (place.column != 0)
    json.attribute("column", place.column);
}

llvm::json::Value toJson(const Range& range) {
  return {range.line, range.column, range.endLine, range.endColumn};
}

void writeObjections(OStream& json, const std::vector<std::string>& objections) {
  if (!objections.empty())
    json.attribute("objections", textsOf(objections));
}

void onOneLine(OStream& json, const std::string& name, const llvm::json::Value& value) {
  json.attributeBegin(jsonText(name));
  json.rawValue([&](llvm::raw_ostream& out) { out << value; });
  json.attributeEnd();
}

void writeShard(OStream& json, Shard shard, const std::string& fingerprint) {
  json.attributeObject("shard", [&] {
    json.attribute("index", shard.index);
    json.attribute("count", shard.count);
    if (!fingerprint.empty())
      json.attribute("fingerprint", fingerprint);
  });
}

void writeResults(OStream& json, const std::vector<PropertyResult>& results, EvidencePath pathOf) {
  writeObjects(json, "properties", results,
               [&](const PropertyResult& result) { writeResult(json, result, pathOf(result)); });
}

void writeList(OStream& json, const std::vector<PropertyResult>& properties) {
  writeObjects(json, "properties", properties,
               [&](const PropertyResult& result) { writeName(json, result); });
}

llvm::Expected<PropertyResult> readResult(const llvm::json::Value& value) {
  llvm::json::Path::Root root("property");
  llvm::json::ObjectMapper fields(value, root);
  PropertyResult result;
  std::string verdict;
  if (!fields || !fields.map("node", result.node) || !fields.map("name", result.name) ||
      !fields.map("verdict", verdict) || !fields.mapOptional("engine", result.engine) ||
      !fields.mapOptional("reason", result.reason) ||
      !fields.mapOptional("seconds", result.seconds) ||
      !fields.mapOptional("contracts", result.contracts) ||
      !fields.mapOptional("unproved", result.unproved) ||
      !fields.mapOptional("vacuous", result.isVacuous) ||
      !fields.mapOptional("objections", result.objections) ||
      !fields.mapOptional("vacuity_unknown", result.isInDoubt))
    return root.getError();
  result.holdsFor = value.getAsObject()->getInteger("holds_for").value_or(0);
  if (verdict.ends_with("realizable") ||
      (verdict == "unknown" && !value.getAsObject()->get("holds_for")))
    result.origin = Origin::Contract;
  readConflicts(*value.getAsObject(), result);
  for (const Verdict each :
       {Verdict::Valid, Verdict::Falsifiable, Verdict::Reachable, Verdict::Unreachable,
        Verdict::Unknown, Verdict::Realizable, Verdict::Unrealizable}) {
    result.verdict = each;
    if (verdict == toString(each))
      return result;
  }
  return llvm::createStringError("'" + verdict + "' is not a verdict");
}

} // namespace lusv::formats
