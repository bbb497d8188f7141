#include "../src/backends/arithmetic.hpp"
#include "../src/openssl.hpp"
#include "bindings.hpp"
#include "host_speed.hpp"

namespace pairbench::bindings {

std::vector<Passage>& passages() {
  static std::vector<Passage> all;
  return all;
}

Seed to_seed(const py::bytes& bytes) {
  Seed seed;
  if (view(bytes).size() != seed.size()) throw py::value_error("a seed has 32 bytes");
  std::ranges::copy(view(bytes), seed.begin());
  return seed;
}

}  // namespace pairbench::bindings

PYBIND11_MODULE(_native, module) {
  using namespace pairbench;
  using namespace pairbench::bindings;

  const py::handle refused = py::register_exception<Refused>(module, "Refused");
  py::register_exception<OutOfRange>(module, "OutOfRange",
                                     py::make_tuple(refused, py::handle(PyExc_IndexError)));
  py::register_exception<openssl::Unavailable>(module, "Unavailable", PyExc_RuntimeError);
  module.def("has_pairing", has_pairing);
  module.def("reset_counts", reset_counts);
  module.def("read_counts", [] { return py::dict(py::cast(read_counts())); });
  module.def("library_versions", [] { return py::dict(py::cast(backend::library_versions())); });
  module.def("arithmetic", [] { return backend::name_of(backend::arithmetic()); });
  module.def("available_arithmetic", [] {
    py::list names;
    for (const auto level : backend::available_arithmetic()) names.append(backend::name_of(level));
    return names;
  });
  module.attr("BUILT_WITH") = PAIRBENCH_BUILT_WITH;

  bind_wire(module);
  bind_scalars(module);
  bind_polynomials(module);
  bind_sharing(module);
  bind_integers(module);
  bind_residues(module);
  bind_groups(module);
  bind_fourier(module);
  bind_tables(module);
  bind_protocol(module);
  bind_host_speed(module);
}
