// Hashes to the groups of mcl's current curve: RFC 9380 on BLS12-381, with the domain as its tag,
// and elsewhere Fouque and Tibouchi's map, as mcl has it.
#pragma once

#include <mcl/bn.hpp>

#include "pairbench/base.hpp"

namespace pairbench::backend {

void hash_to(mcl::G1& out, std::string_view domain, ByteView message);
void hash_to(mcl::G2& out, std::string_view domain, ByteView message);

}  // namespace pairbench::backend
