#include "registry.hpp"

#include <gmp.h>
#include <openssl/crypto.h>

#include "arithmetic.hpp"

namespace pairbench {
namespace backend {

Curve active;

std::vector<std::pair<std::string, std::string>> library_versions() {
  return {{"mcl", mcl_version()},
          {"curve25519-dalek", dalek_version()},
          {"gmp", gmp_version},
          {"openssl", OpenSSL_version(OPENSSL_VERSION_STRING)}};
}

void throw_unavailable(const char* what) {
  if (active.name.empty()) throw std::logic_error("no curve is in use: call use_curve first");
  throw std::logic_error(active.name + " has no " + what);
}

}  // namespace backend

void use_curve(std::string_view name, const backend::DrawnCurve& drawn) {
  static backend::DrawnCurve active_drawn;
  static backend::Arithmetic active_level;
  backend::choose_arithmetic();
  if (!name.empty() && name == backend::active.name && drawn == active_drawn &&
      backend::arithmetic() == active_level) {
    return;
  }

  std::optional<backend::Curve> curve = backend::open_supersingular_curve(name, drawn);
  for (const auto open :
       {backend::open_mcl_curve, backend::open_nist_curve, backend::open_ed25519_curve}) {
    if (!curve) curve = open(name);
  }
  // An RSA modulus is part of a key, so there is no group to open.
  if (!curve && name.starts_with("rsa")) curve.emplace().name = name;
  if (!curve) throw std::invalid_argument("unknown curve " + std::string(name));
  backend::active = *std::move(curve);
  active_drawn = drawn;
  active_level = backend::arithmetic();
}

}  // namespace pairbench
