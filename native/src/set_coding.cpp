// The first byte names the form: 0 for a bitmap, or else the Rice parameter and whose gaps follow.
// A gap is its high part in unary (zeros, then a one) and its low bits. Padding is zeros.
#include <bit>
#include <cstring>

#include "pairbench/set.hpp"

namespace pairbench {
namespace {

constexpr std::uint8_t bitmap_form = 0x00;
constexpr std::uint8_t members_form = 0x40;
constexpr std::uint8_t absentees_form = 0x80;
constexpr std::uint8_t parameter_mask = 0x3f;
constexpr std::size_t most_low_bits = 48;  // one unaligned word holds them

std::size_t coded_bits(const Set& listed, std::size_t low_bits) {
  std::size_t bits = 0;
  Index previous = 0;
  for (const Index j : listed) {
    bits += ((j - previous - 1) >> low_bits) + 1 + low_bits;
    previous = j;
  }
  return bits;
}

class BitWriter {
 public:
  BitWriter(std::uint8_t form, std::size_t bits)
      : size_(1 + ceil_div(bits, 8)), bytes_(size_ + sizeof(Word)) {
    bytes_[0] = form;
  }

  void flip(std::size_t position, Word bits) {
    Word word = 0;
    std::memcpy(&word, &bytes_[1 + position / 8], sizeof word);
    word ^= bits << (position % 8);
    std::memcpy(&bytes_[1 + position / 8], &word, sizeof word);
  }

  Bytes take() {
    bytes_.resize(size_);
    return std::move(bytes_);
  }

 private:
  std::size_t size_;
  Bytes bytes_;
};

// At least 56 bits from `position` on, with zeros past the end.
Word peek(ByteView bytes, std::size_t position) {
  Word word = 0;
  const std::size_t first = position / 8;
  if (first + sizeof word <= bytes.size()) {
    std::memcpy(&word, &bytes[first], sizeof word);
  } else if (first < bytes.size()) {
    std::memcpy(&word, &bytes[first], bytes.size() - first);
  }
  return word >> (position % 8);
}

// A bitmap is the Rice code without low bits, so one loop reads both.
Set decode_gaps(Index n, ByteView bytes, std::size_t low_bits) {
  const std::size_t end = 8 * bytes.size();
  // Growing the list would cost as much as reading it. Each gap has a one, and its low bits.
  std::size_t ones = 0;
  for (std::size_t at = 0; at < end; at += 64) ones += std::popcount(peek(bytes, at));
  std::vector<Index> members;
  members.reserve(std::min(ones, end / (1 + low_bits)));
  Index previous = 0;
  std::size_t start = 0;
  for (std::size_t position = 0; position < end;) {
    const Word ahead = peek(bytes, position);
    if (ahead == 0) {
      position += 56;
      continue;
    }
    position += std::countr_zero(ahead);
    const Index high = position - start;
    require(position + 1 + low_bits <= end && high <= (n >> low_bits), "the set is malformed");
    const Word low = peek(bytes, position + 1) & ((Word{1} << low_bits) - 1);
    previous += ((high << low_bits) | low) + 1;
    members.push_back(previous);
    start = position += 1 + low_bits;
  }
  return {n, std::move(members)};
}

}  // namespace

Bytes Set::encode() const {
  const bool dense = 2 * size() > n_;
  const Set absentees = dense ? complement() : Set(n_, {});
  const Set& listed = dense ? absentees : *this;

  // The best parameter lies within one of the logarithm of the mean gap.
  const std::size_t guess = std::bit_width(n_ / (listed.size() + 1));
  std::size_t low_bits = 0;
  std::size_t bits = SIZE_MAX;
  for (std::size_t tried = guess - std::min<std::size_t>(guess, 2); tried <= guess; ++tried) {
    const std::size_t candidate = std::min(tried, most_low_bits);
    if (const std::size_t length = coded_bits(listed, candidate); length < bits) {
      bits = length;
      low_bits = candidate;
    }
  }

  if (ceil_div(bits, 8) >= ceil_div(n_, 8)) {
    BitWriter out(bitmap_form, n_);
    for (const Index j : listed) out.flip(j - 1, 1);
    for (Index done = 0; dense && done < n_; done += 8) {
      out.flip(done, (Word{1} << std::min<Index>(8, n_ - done)) - 1);
    }
    return out.take();
  }
  BitWriter out((dense ? absentees_form : members_form) | low_bits, bits);
  std::size_t position = 0;
  Index previous = 0;
  for (const Index j : listed) {
    const Index gap = j - previous - 1;
    position += gap >> low_bits;
    out.flip(position, 1U | ((gap & ((Word{1} << low_bits) - 1)) << 1U));
    position += 1 + low_bits;
    previous = j;
  }
  return out.take();
}

Set Set::decode(Index n, ByteView bytes) {
  require(!bytes.empty(), "the set is malformed");
  const std::size_t low_bits = bytes[0] & parameter_mask;
  const std::size_t form = bytes[0] - low_bits;
  const ByteView body = bytes.subspan(1);
  const bool well_formed =
      form == bitmap_form ? low_bits == 0 && body.size() == ceil_div(n, 8)
                          : form != (members_form | absentees_form) && low_bits <= most_low_bits;
  require(well_formed, "the set is malformed");
  const Set listed = decode_gaps(n, body, low_bits);
  return form == absentees_form ? listed.complement() : listed;
}

}  // namespace pairbench
