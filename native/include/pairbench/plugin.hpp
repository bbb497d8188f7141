// The plugin protocol: a table of named operations over opaque, serializable objects.
#pragma once

#include <typeinfo>

#include "pairbench/serialize.hpp"

namespace pairbench {

inline constexpr int interface_version = 1;

// An argument or a result: an integer (std::int64_t), bool, std::string, Bytes, List, Options,
// Callback, nothing, or an object of any other type.
struct Value {
  std::shared_ptr<const void> data;
  const std::type_info* type = &typeid(void);

  template <class T>
  static Value of(T value) {
    return owning(new T(std::move(value)));
  }
  template <class T>
  static Value owning(const T* object) {
    return owning(object, typeid(T),
                  [](const void* owned) { delete static_cast<const T*>(owned); });
  }
  template <class T>
  bool is() const {
    return *type == typeid(T);
  }
  template <class T>
  const T& as() const {
    if (!is<T>()) throw_mismatch(typeid(T));
    return *static_cast<const T*>(data.get());
  }

 private:
  static Value owning(const void* object, const std::type_info& type, void (*release)(const void*));
  [[noreturn]] void throw_mismatch(const std::type_info& wanted) const;
};

using List = std::vector<Value>;

Value pair_of(Value first, Value second);

// A function of the workload's, such as a decoder that a tracer may only query.
class Callback {
 public:
  Callback() = default;
  Callback(const Callback&) = delete;
  Callback& operator=(const Callback&) = delete;
  virtual ~Callback() = default;
  virtual Value operator()(const List& arguments) const = 0;
};

// Passes results to Python and arguments from it. Numbers, vectors and tuples are converted,
// and anything else travels as it is.
template <class T>
struct Convert {
  static const T& from(const Value& value) { return value.as<T>(); }
  static Value to(T result) { return Value::of(std::move(result)); }
};

template <class T>
  requires(std::integral<T> && !std::same_as<T, bool>)
struct Convert<T> {
  static T from(const Value& value) {
    require(std::in_range<T>(value.as<std::int64_t>()), "a number is out of range");
    return static_cast<T>(value.as<std::int64_t>());
  }
  static Value to(T result) { return Value::of(static_cast<std::int64_t>(result)); }
};

template <class T>
  requires(!std::same_as<T, std::uint8_t>)
struct Convert<std::vector<T>> {
  static std::vector<T> from(const Value& value) {
    std::vector<T> items;
    for (const Value& item : value.as<List>()) items.push_back(Convert<T>::from(item));
    return items;
  }
  // NOLINTNEXTLINE(performance-unnecessary-value-param): items other than numbers are moved
  static Value to(std::vector<T> result) {
    List items;
    for (T& item : result) items.push_back(Convert<T>::to(std::move(item)));
    return Value::of(std::move(items));
  }
};

template <class A, class B>
struct Convert<std::pair<A, B>> {
  static std::pair<A, B> from(const Value& value) {
    return {Convert<A>::from(value.as<List>().at(0)), Convert<B>::from(value.as<List>().at(1))};
  }
  static Value to(std::pair<A, B> result) {
    return pair_of(Convert<A>::to(std::move(result.first)),
                   Convert<B>::to(std::move(result.second)));
  }
};

// The values of the card's `options` that the spec sets, or that have a default.
struct Options {
  std::vector<std::pair<std::string, Value>> values;

  template <class T>
  T get(std::string_view name, T otherwise) const {
    for (const auto& [key, value] : values) {
      if (key == name) return Convert<T>::from(value);
    }
    return otherwise;
  }
};

// A function of any type, with what is needed to call it on Values. These few small functions are
// all that an operation adds to a plugin's compile time.
struct Operation {
  using Erased = void (*)();
  // Gives a Value that holds the parameter's own type. Null for an Rng&.
  using Adapter = Value (*)(const Value&);

  Erased function;
  std::span<const Adapter> parameters;
  std::size_t result_size;
  // Builds the result in place, in memory from operator new, which `adopt` then takes over.
  void (*invoke)(Erased function, void* const* arguments, void* result);
  Value (*adopt)(void* result);

  template <class Result, class... Parameters>
  static Operation of(Result (*function)(Parameters...)) {
    static_assert(alignof(Result) <= __STDCPP_DEFAULT_NEW_ALIGNMENT__);
    static constexpr Adapter adapters[] = {adapter<Parameters>()..., nullptr};
    const auto invoke = [](Erased erased, void* const* arguments, void* result) {
      [&]<std::size_t... i>(std::index_sequence<i...>) {
        new (result) Result(reinterpret_cast<Result (*)(Parameters...)>(erased)(
            *static_cast<std::remove_reference_t<Parameters>*>(arguments[i])...));
      }(std::index_sequence_for<Parameters...>());
    };
    return {reinterpret_cast<Erased>(function),
            {adapters, sizeof...(Parameters)},
            sizeof(Result),
            invoke,
            adopt_result<Result>};
  }

 private:
  template <class T>
  static constexpr bool travels_as_it_is = std::is_reference_v<decltype(Convert<T>::from({}))>;

  template <class T>
  static Value adapt(const Value& value) {
    if constexpr (travels_as_it_is<T>) {
      value.as<T>();
      return value;
    } else {
      return Value::of(Convert<T>::from(value));
    }
  }

  template <class Parameter>
  static constexpr Adapter adapter() {
    if constexpr (std::same_as<Parameter, Rng&>) {
      return nullptr;
    } else {
      static_assert(
          !std::is_reference_v<Parameter> || std::is_const_v<std::remove_reference_t<Parameter>>,
          "an operation may not change its arguments: take them by const reference");
      return adapt<std::remove_cvref_t<Parameter>>;
    }
  }

  template <class T>
  static Value adopt_result(void* result) {
    Value owner = Value::owning(static_cast<const T*>(result));
    if constexpr (travels_as_it_is<T>) {
      return owner;
    } else {
      return Convert<T>::to(std::move(*static_cast<T*>(result)));
    }
  }
};

class Plugin {
 public:
  // Parameters are const references or numbers, and at most one Rng&, which the caller leaves out.
  template <class Result, class... Parameters>
  void operation(std::string_view name, Result (*function)(Parameters...)) {
    add(name, Operation::of(function));
  }

  // Adds the operations serialize_<name> and deserialize_<name>.
  template <class T>
  void object(std::string_view name) {
    add_object(name, typeid(T), Operation::of(&to_bytes<T>), Operation::of(&from_bytes<T>));
  }

  std::vector<std::string> operations() const;
  const Operation& find(std::string_view name) const;
  // The name under which this value's type was declared an object.
  std::optional<std::string> kind_of(const Value& value) const;

 private:
  void add(std::string_view name, const Operation& operation);
  void add_object(std::string_view name, const std::type_info& type, const Operation& serialize,
                  const Operation& deserialize);

  std::vector<std::pair<std::string, Operation>> operations_;
  std::vector<std::pair<const std::type_info*, std::string>> objects_;
};

// The library stays loaded, since objects that it made may outlive the table.
Plugin load_plugin(const std::string& library);

}  // namespace pairbench

// Names the function that fills the table.
#define PAIRBENCH_PLUGIN(describe)                                                    \
  extern "C" const int pairbench_interface = pairbench::interface_version;            \
  extern "C" void pairbench_describe(pairbench::Plugin& plugin) { describe(plugin); } \
  static_assert(true)
