// What a scheme is given when the group key changes, and what it sends.
#pragma once

#include <group/members.hpp>
#include <group/traffic.hpp>

namespace pairbench::group {

inline constexpr Index key_bytes = 32;
inline constexpr Index epoch_bytes = 8;

// For a party that stores nothing of some kind.
struct Nothing {
  friend void write(Writer& /*out*/, const Nothing& /*nothing*/) {}
  friend void read(Reader& /*in*/, Nothing& /*nothing*/) {}
};

// The box that was opened last. From it the family learns which epoch a scheme's key belongs to,
// with no code in the scheme, and as surely as the box binds the two.
struct Opened {
  std::uint64_t epoch = 0;
  std::array<std::uint8_t, key_bytes> key{};
};
inline thread_local Opened last_opened;

// An epoch's group key, under a secret and the epoch. So one secret may serve every epoch.
struct Sealed {
  std::array<std::uint8_t, epoch_bytes> epoch;
  std::array<std::uint8_t, key_bytes + box_overhead> box;
  FIELDS(epoch, box);

  Bytes open(ByteView secret) const {
    Bytes key = unseal(joined(secret, epoch), box);
    last_opened.epoch = 0;
    for (const std::uint8_t byte : epoch) last_opened.epoch = last_opened.epoch << 8U | byte;
    std::ranges::copy(key, last_opened.key.begin());
    return key;
  }
};

template <class Record = Nothing, class Kept = Nothing>
struct Rekey {
  std::array<std::uint8_t, epoch_bytes> epoch;
  const Bytes& key;
  const Members& members;  // after the change
  Index newcomer;          // 0 unless it is a join
  Index leaver;            // 0 unless it is a leave
  const std::vector<Record>& records;
  const Kept& kept;  // from the epoch before; of no use at creation

  bool is_creation() const { return newcomer == 0 && leaver == 0; }
  const Record& record(Index i) const { return records.at(i - 1); }

  Sealed sealed(ByteView secret) const {
    Sealed result{epoch, {}};
    std::ranges::copy(seal(joined(secret, epoch), key), result.box.begin());
    return result;
  }
};

// All unicasts lie in one buffer.
struct Outbox {
  Bytes to_all;
  Bytes to_each;
  std::vector<Index> addressees;
  std::vector<Index> ends;

  void broadcast(const auto& message) {
    require(to_all.empty(), "a rekey has one broadcast");
    to_all = to_bytes(message);
  }

  // `common` is a beginning that many messages share, and that was serialized once.
  void unicast(Index i, const auto& message, ByteView common = {}) {
    require(addressees.empty() || addressees.back() < i, "unicasts go out in ascending order");
    const Bytes own = to_bytes(message);
    to_each.insert(to_each.end(), common.begin(), common.end());
    to_each.insert(to_each.end(), own.begin(), own.end());
    addressees.push_back(i);
    ends.push_back(to_each.size());
  }
};

// What reached one member. Either part may be empty.
struct Inbox {
  const Wire& to_all;
  const Wire& to_me;

  template <class Message>
  Message broadcast() const {
    return from_bytes<Message>(to_all);
  }
  template <class Message>
  Message unicast() const {
    return from_bytes<Message>(to_me);
  }
};

}  // namespace pairbench::group
