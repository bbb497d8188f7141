// The optimal ate Miller loop on stored lines. mcl's own takes at most two pairs, and so repeats
// its squarings; here any number share them, and a stored line has one coefficient fewer.
#pragma once

#include "mcl_fields.hpp"

namespace pairbench::backend {

class MclLines {
 public:
  // For mcl's current curve, which its family makes from z.
  explicit MclLines(const mcl::Vint& z);

  std::vector<Word> store(mcl::G2 point) const;

  // From this many points of G2 on, `run` walks them together, and beats mcl's loop without lines.
  static constexpr std::size_t many_points = 10;

  // The points of G2 are normalised.
  mcl::Fp12 run(std::span<const Word* const> g1, std::span<const mcl::G2> g2,
                std::span<const FixedPair> fixed) const;

  // What happens to the running point T, which starts at Q. A BN loop ends with Frobenius images.
  enum class Move : std::uint8_t { twice, plus, minus, first_image, second_image };
  // The moves that take T from Q to count·Q, by the non-adjacent form.
  static std::vector<Move> moves_to(unsigned __int128 count);

 private:
  std::vector<Move> moves_;
  bool negative_;
};

}  // namespace pairbench::backend
