// The plugin table: call an operation, or time a batch of calls.
#include <dlfcn.h>

#include "batch.hpp"
#include "bindings.hpp"
#include "host_speed.hpp"
#include "pairbench/variant.hpp"

namespace pairbench::bindings {
namespace {

// A result that Python only passes on.
struct Opaque {
  Value value;
};

Value to_value(py::handle object);
py::object from_value(const Value& value);

class PythonCallback final : public Callback {
 public:
  explicit PythonCallback(py::object function) : function_(std::move(function)) {}
  Value operator()(const List& arguments) const override {
    return to_value(function_(*from_value(Value::of(arguments))));
  }

 private:
  py::object function_;
};

List to_list(py::handle items) {
  List values;
  for (const py::handle item : items) values.push_back(to_value(item));
  return values;
}

Value to_value(py::handle object) {
  if (py::isinstance<Opaque>(object)) return object.cast<const Opaque&>().value;
  for (const Passage& passage : passages()) {
    if (py::type::handle_of(object).is(passage.python_type)) return passage.from_python(object);
  }
  if (object.is_none()) return {};
  if (py::isinstance<py::bool_>(object)) return Value::of(object.cast<bool>());
  if (py::isinstance<py::int_>(object)) {
    int overflow = 0;
    const std::int64_t small = PyLong_AsLongLongAndOverflow(object.ptr(), &overflow);
    return overflow == 0 ? Value::of(small) : Value::of(to_integer(object.cast<py::int_>()));
  }
  if (py::isinstance<py::float_>(object)) return Value::of(object.cast<double>());
  if (py::isinstance<py::str>(object)) return Value::of(object.cast<std::string>());
  if (py::isinstance<py::bytes>(object)) {
    const ByteView bytes = view(py::reinterpret_borrow<py::bytes>(object));
    return Value::of(Bytes(bytes.begin(), bytes.end()));
  }
  if (py::isinstance<py::list>(object) || py::isinstance<py::tuple>(object)) {
    return Value::of(to_list(object));
  }
  if (py::isinstance<py::dict>(object)) {
    Options options;
    for (const auto& [key, value] : py::reinterpret_borrow<py::dict>(object)) {
      options.values.emplace_back(key.cast<std::string>(), to_value(value));
    }
    return Value::of(std::move(options));
  }
  if (py::isinstance<py::function>(object)) {
    const std::shared_ptr<const Callback> callback =
        std::make_shared<PythonCallback>(py::reinterpret_borrow<py::object>(object));
    return {callback, &typeid(Callback)};
  }
  throw py::type_error("a C++ plugin cannot take a " +
                       py::str(py::type::of(object)).cast<std::string>());
}

// C++ reads any bytes as a text, so those that another party sent are turned down here.
py::object to_text(const std::string& text) {
  PyObject* decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), nullptr);
  if (decoded == nullptr) {
    PyErr_Clear();
    refuse("the text is not UTF-8");
  }
  return py::reinterpret_steal<py::object>(decoded);
}

py::object from_value(const Value& value) {
  if (value.is<void>()) return py::none();
  if (value.is<bool>()) return py::bool_(value.as<bool>());
  if (value.is<std::int64_t>()) return py::int_(value.as<std::int64_t>());
  if (value.is<Integer>()) return to_python(value.as<Integer>());
  if (value.is<double>()) return py::float_(value.as<double>());
  if (value.is<std::string>()) return to_text(value.as<std::string>());
  if (value.is<Bytes>()) return to_python(value.as<Bytes>());
  if (value.is<List>()) {
    py::list items;
    for (const Value& item : value.as<List>()) items.append(from_value(item));
    return py::tuple(items);
  }
  for (const Passage& passage : passages()) {
    if (*passage.type == *value.type) return passage.to_python(value);
  }
  return py::cast(Opaque{value});
}

// The heap shim's functions, which exist only where it is preloaded.
template <class Function>
Function* from_shim(const char* name) noexcept {
  return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
}
auto* const shim_start = from_shim<void()>("pairbench_heap_start");
auto* const shim_stop = from_shim<std::int64_t()>("pairbench_heap_stop");

void start_heap_watch() {
  if (shim_start != nullptr) shim_start();
}

std::optional<std::int64_t> stop_heap_watch() {
  return shim_stop == nullptr ? std::nullopt : std::optional(shim_stop());
}

// Returns wall seconds, CPU seconds, the peak of the heap or None, and the results.
py::tuple time_batch(const Plugin& plugin, std::string_view operation, const py::iterable& inputs,
                     bool watch_heap) {
  Batch batch(plugin.find(operation));
  for (const py::handle input : inputs) {
    const auto [arguments, seed] = input.cast<std::pair<py::object, py::bytes>>();
    batch.add(to_list(arguments), to_seed(seed));
  }
  batch.prefetch();

  if (watch_heap) start_heap_watch();
  const std::int64_t cpu_start = nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
  const std::int64_t start = nanoseconds(CLOCK_MONOTONIC);
  try {
    batch.run();
  } catch (...) {
    stop_heap_watch();
    batch.take_results();  // which frees them
    throw;
  }
  const std::int64_t wall = nanoseconds(CLOCK_MONOTONIC) - start;
  const std::int64_t cpu = nanoseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu_start;
  const std::optional<std::int64_t> heap = watch_heap ? stop_heap_watch() : std::nullopt;

  py::list results;
  for (const Value& result : batch.take_results()) results.append(from_value(result));
  return py::make_tuple(1e-9 * static_cast<double>(wall), 1e-9 * static_cast<double>(cpu), heap,
                        results);
}

}  // namespace

void bind_protocol(py::module_& module) {
  const py::class_<Opaque> opaque(module, "Opaque");
  py::class_<Plugin>(module, "NativeTable")
      .def(py::init(&load_plugin))
      .def(py::init([](const std::string& library, const py::dict& options) {
        return load_variant(library, to_value(options).as<Options>());
      }))
      .def("operations", &Plugin::operations)
      .def("kind_of",
           [](const Plugin& plugin, py::handle object) { return plugin.kind_of(to_value(object)); })
      .def("time_batch", time_batch);
  module.def("start_heap_watch", start_heap_watch);
  module.def("stop_heap_watch", stop_heap_watch);
}

}  // namespace pairbench::bindings
