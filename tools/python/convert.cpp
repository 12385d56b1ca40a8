#include "tools/python/convert.h"

namespace lusv::python {
namespace {

using namespace nb::literals;

nb::object make(const char* type, auto&&... arguments) {
  return nb::module_::import_("lusv.results")
      .attr(type)(std::forward<decltype(arguments)>(arguments)...);
}

nb::object placeOf(const Place& place) {
  return place.file.empty() ? nb::none()
                            : make("Place", convert(place.file), place.line, place.column);
}

template <class T>
nb::list listOf(const std::vector<T>& all, const auto& each) {
  nb::list list;
  for (const T& item : all)
    list.append(each(item));
  return list;
}

template <class T>
nb::object ifAny(const std::optional<T>& given, const auto& how) {
  return given ? nb::object(how(*given)) : nb::none();
}

nb::object traceOf(const std::optional<Trace>& trace) {
  return trace ? convert(*trace) : nb::none();
}
nb::object textOrNone(const std::string& text) { return text.empty() ? nb::none() : convert(text); }

nb::object conflictOf(const Conflict& conflict) {
  return make("Conflict",
              listOf(conflict.guarantees, [](const auto& each) { return convert(each.name); }),
              listOf(conflict.guarantees, [](const auto& each) { return placeOf(each.place); }),
              conflict.isMinimal);
}

nb::object coreOf(const Core& core) {
  return make("Core", listOf(core.items, [](const auto& each) { return convert(each.source); }),
              listOf(core.items, [](const auto& each) { return placeOf(each.place); }),
              core.isMinimal);
}

nb::object cutSetsOf(const CutSets& all) {
  const auto one = [](const CutSet& set) {
    return make("CutSet", convertAll(set.names), listOf(set.places, placeOf), convert(set.trace));
  };
  return make("CutSets", listOf(all.sets, one), all.isComplete);
}

nb::object reasonOf(const Reason& each) {
  return make("Reason", each.depth, convert(each.stream), convert(each.value), each.step,
              placeOf(each.place));
}

nb::object nextStepOf(const NextStep& line) {
  const nb::dict values;
  for (const auto& [stream, value] : line.values)
    values[convert(stream)] = convert(value);
  return make("NextStep", line.depth, line.exists, convert(line.formula), line.truth, values,
              line.steps, line.trap.empty() ? nb::none() : nb::object(convert(line.trap)),
              line.relation);
}

nb::object optimumOf(Optimum optimum) {
  return nb::module_::import_("lusv.results")
      .attr("Optimum")
      .attr("__args__")[static_cast<int>(optimum)];
}

} // namespace

nb::object convert(const std::string& text) {
  nb::object result = nb::steal(
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "surrogateescape"));
  if (!result.is_valid())
    throw nb::python_error();
  return result;
}

nb::object convert(const Diagnostic& diagnostic) {
  return make("Diagnostic", diagnostic.severity, convert(diagnostic.message),
              placeOf({diagnostic.file, diagnostic.line, diagnostic.column}),
              convert(diagnostic.text));
}

nb::object convert(const Trace& trace) {
  return make("Trace", "_run"_a = nb::cast(trace, nb::rv_policy::copy));
}

nb::object convert(const Trace::Row& row) {
  return nb::make_tuple(convert(row.name), row.type, row.values);
}

nb::object convert(const PropertyResult& result) {
  return make(
      "PropertyResult", "node"_a = convert(result.node), "name"_a = convert(result.name),
      "verdict"_a = make("Verdict", toString(result.verdict)), "place"_a = placeOf(result.place),
      "engine"_a = textOrNone(result.engine), "seconds"_a = result.seconds,
      "reason"_a = textOrNone(result.reason), "holds_for"_a = result.holdsFor,
      "trace"_a = traceOf(result.trace), "shortest"_a = result.isShortest,
      "optimum"_a = optimumOf(result.optimum), "tree"_a = listOf(result.tree, nextStepOf),
      "certificate"_a = textOrNone(result.certificate),
      "contracts"_a = convertAll(result.contracts), "unproved"_a = convertAll(result.unproved),
      "vacuous"_a = result.isVacuous, "objections"_a = convertAll(result.objections),
      "reasons"_a = listOf(result.reasons, reasonOf),
      "invariant"_a =
          ifAny(result.invariant, [](const Invariant& each) { return convertAll(each.lemmas); }),
      "core"_a = ifAny(result.core, coreOf), "cut_sets"_a = ifAny(result.cutSets, cutSetsOf),
      "counterexample_to_induction"_a = traceOf(result.counterexampleToInduction),
      "conflicts"_a = listOf(result.conflicts, conflictOf),
      "all_conflicts"_a = result.hasAllConflicts);
}

nb::object convert(const Simulation& run, const nb::list& diagnostics) {
  const auto property = [](const Simulation::Property& each) {
    return make("Observation", convert(each.name), each.isProperty, each.firstAt);
  };
  const auto broken = [](const Simulation::BrokenAssumption& each) {
    return make("BrokenAssumption", each.step, convert(each.place));
  };
  const auto difference = [](const Simulation::Difference& each) {
    return make("Difference", each.step, convert(each.stream), convert(each.expected),
                convert(each.actual));
  };
  return make("Simulation", convert(run.node), run.steps, traceOf(run.trace),
              listOf(run.properties, property), ifAny(run.brokenAssumption, broken),
              ifAny(run.difference, difference), diagnostics);
}

nb::object convert(const Coverage& coverage, const nb::list& diagnostics) {
  const auto obligation = [](const Obligation& each) {
    const bool isCovered = each.status == Obligation::Status::Covered;
    return make("Obligation", placeOf(each.place), convert(each.text), each.value,
                toString(each.status), isCovered ? nb::cast(each.test) : nb::none(),
                isCovered ? nb::cast(each.step) : nb::none());
  };
  return make("Coverage", convert(coverage.node), listOf(coverage.obligations, obligation),
              convertAll(coverage.tests), !coverage.isIncomplete, diagnostics);
}

void require(Failure failure, const nb::list& diagnostics) {
  if (failure == Failure::None)
    return;
  const char* type = failure == Failure::Request ? "RequestError"
                     : failure == Failure::Input ? "InputError"
                                                 : "Error";
  const nb::object error = make(type, "diagnostics"_a = diagnostics);
  PyErr_SetObject(error.type().ptr(), error.ptr());
  throw nb::python_error();
}

void raise(const char* type, const std::string& message) {
  const nb::object error = make(type, convert(message));
  PyErr_SetObject(error.type().ptr(), error.ptr());
  throw nb::python_error();
}

void Options::read(const char* name, std::optional<std::string>& into) const {
  nb::object value = get(name);
  if (nb::isinstance<nb::str>(value))
    value = value.attr("encode")("utf-8", "surrogateescape");
  if (nb::isinstance<nb::bytes>(value))
    into.emplace(nb::borrow<nb::bytes>(value).c_str(), nb::borrow<nb::bytes>(value).size());
  else if (!value.is_none())
    raise("RequestError", std::string("'") + name + "' must be text");
}

void Options::read(const char* name, std::string& into) const {
  std::optional<std::string> given;
  read(name, given);
  into = given.value_or(into);
}

ModelOptions Options::model() const {
  ModelOptions model;
  read("node", model.node);
  read("dialect", model.dialect);
  read("int_type", model.intType);
  read("real_type", model.realType);
  read("include_dirs", model.includeFolders);
  read("expand", model.expand);
  read("check_overflow", model.checkOverflow);
  read("check_division", model.checkDivision);
  read("check_deadlock", model.checkDeadlock);
  read("modal", model.modal.files);
  read("atoms", model.modal.atoms);
  read("relations", model.modal.relations);
  read("at_initial", model.modal.atInitial);
  return model;
}

} // namespace lusv::python
