#include "adder.hpp"

#if defined(__x86_64__)
#include "affine_lanes.hpp"

namespace pairbench::backend {
namespace {

using namespace avx512;

template <class Prime>
std::unique_ptr<VectorAdder> adder_over(const StoredField& field) {
  if (field.nonresidue == 0) return std::make_unique<AffineLanes<Prime>>(field);
  return std::make_unique<AffineLanes<QuadraticLanes<Prime>>>(field);
}

template <class LimbOf4, class LimbOf6 = LimbOf4>
std::unique_ptr<VectorAdder> adder_with(const StoredField& field) {
  return field.words == 4 ? adder_over<PrimeLanes<LimbOf4, 4>>(field)
                          : adder_over<PrimeLanes<LimbOf6, 6>>(field);
}

}  // namespace

std::unique_ptr<VectorAdder> make_vector_adder(Arithmetic level, const StoredField& field) {
  // A reduction goes by the top limb, which a shorter modulus would leave empty.
  constexpr Word least_top_word = Word{1} << 56U;
  if ((field.words != 4 && field.words != 6) || field.modulus[field.words - 1] < least_top_word) {
    return nullptr;
  }
  switch (level) {
    case Arithmetic::avx512:
      return adder_with<NarrowLimb<29>, NarrowLimb<28>>(field);
    case Arithmetic::ifma:
      return adder_with<WideLimb<Ifma>>(field);
    case Arithmetic::ifma_emulated:
      return adder_with<WideLimb<EmulatedIfma>>(field);
    case Arithmetic::portable:
      break;
  }
  return nullptr;
}

}  // namespace pairbench::backend

#else

namespace pairbench::backend {

std::unique_ptr<VectorAdder> make_vector_adder(Arithmetic /*level*/, const StoredField& /*field*/) {
  return nullptr;
}

}  // namespace pairbench::backend

#endif
