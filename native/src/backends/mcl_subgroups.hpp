// Membership in the groups of mcl's current curve, and what else goes by powers of its seed z.
#pragma once

#include <mcl/bn.hpp>

namespace pairbench::backend {

// The number z from which the curve's family makes it.
const mcl::Vint& curve_seed();

// After mcl has been set to this curve. From then on mcl decodes points with our tests.
void adopt_subgroups(const mcl::CurveParam& parameters);

bool in_gt(const mcl::Fp12& x);

// Only for x in the cyclotomic subgroup, which holds GT.
void cyclotomic_square(mcl::Fp12& out, const mcl::Fp12& x);

// From the twist into G2, by the same multiple as mcl and RFC 9380.
mcl::G2 clear_cofactor(const mcl::G2& point);

}  // namespace pairbench::backend
