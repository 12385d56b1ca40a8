// The library's results, as the objects that lusv/results.py declares.
#pragma once

#include <lusv/check.h>
#include <lusv/coverage.h>
#include <lusv/simulator.h>
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace lusv::python {

namespace nb = nanobind;

/// A byte that is not UTF-8 is kept, as Python keeps one in a file's name.
nb::object convert(const std::string& text);
nb::object convert(const Diagnostic& diagnostic);
nb::object convert(const Trace& trace);
nb::object convert(const Trace::Row& row);
nb::object convert(const PropertyResult& result);
nb::object convert(const Simulation& run, const nb::list& diagnostics);
nb::object convert(const Coverage& coverage, const nb::list& diagnostics);

template <class T>
nb::list convertAll(const std::vector<T>& all) {
  nb::list list;
  for (const T& each : all)
    list.append(convert(each));
  return list;
}

/// Raises the exception that stands for the failure, if it is one.
void require(Failure failure, const nb::list& diagnostics);
[[noreturn]] void raise(const char* type, const std::string& message);

template <class T>
T take(Result<T> result) {
  if (!result)
    raise("CircuitError", result.error());
  return *std::move(result);
}

/// The keyword arguments of a call. One that is absent or `None` leaves the default.
class Options {
public:
  explicit Options(nb::dict given) : given_(std::move(given)) {}

  void read(const char* name, std::string& into) const;
  void read(const char* name, std::optional<std::string>& into) const;
  template <class T>
  void read(const char* name, T& into) const {
    if (const nb::object value = get(name); !value.is_none() && !nb::try_cast(value, into))
      raise("RequestError", std::string("'") + name + "' has a value of the wrong type or range");
  }
  nb::object get(const char* name) const { return given_.get(name, nb::none()); }
  ModelOptions model() const;

private:
  nb::dict given_;
};

void bindCircuits(nb::module_& module);

} // namespace lusv::python
