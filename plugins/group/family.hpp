// Group encryption. A scheme hands each epoch's group key to the members, and this header keeps
// the membership, counts the epochs, draws the keys and carries the members' messages.
//
// A scheme is a struct with the types PublicKey, MasterKey and SecretKey, and these static
// functions. Members have the slots 1, 2, ... Parts in [brackets] are optional.
//
//   Keys<PublicKey, MasterKey> setup(Index slots, [const Options&], Rng&)
//   SecretKey keygen(pk, [prepared], msk, Index i, Rng&)
//   void rekey(pk, [prepared], const Rekey<[Record], [Kept]>&, Outbox&, Rng&)
//   Bytes receive(sk, [prepared], Index i, const Inbox&)
//
// It may have three more types, each of which counts as its party's storage:
//
//   Record  the center's, of each member      keygen gives std::pair<SecretKey, Record>
//   Kept    the center's, between epochs      rekey gives the next one
//   Held    a member's, between epochs        receive takes it before i, and gives a std::pair of
//                                             the key and the next one. The first is Held{}.
//
// A function receives `prepared` if the scheme has, in the same order, prepare_keygen(pk, msk),
// prepare(pk) or prepare_receive(sk). If PublicKey has a field `slots`, no more are handed out.
//
// A member refuses a key whose Sealed box is of no later epoch than its last. A scheme that sends
// the key in another way must refuse a replay itself.
#pragma once

#include <broadcast/family.hpp>
#include <group/rekey.hpp>
#include <pairbench/prepared.hpp>

namespace pairbench::group {

// Slots are handed out in order, so none is ever used twice.
template <class Record>
struct Registry {
  Index issued;
  std::vector<Record> records;
  FIELDS(issued, records);
};

template <class Kept>
struct Group {
  std::uint64_t epoch;
  Bytes key;
  Members members;
  Kept kept;
  FIELDS(epoch, key, members, kept);
};

template <class Kept>
struct Rekeyed {
  Group<Kept> group;
  Outbox outbox;
};

}  // namespace pairbench::group

// The workload sees the group, its key and the parts of the outbox.
template <class Kept>
struct pairbench::Convert<pairbench::group::Rekeyed<Kept>> {
  static group::Rekeyed<Kept> from(const Value&);
  static Value to(group::Rekeyed<Kept> made) {
    using Numbers = Convert<std::vector<Index>>;
    const Value key = Value::of(made.group.key);
    auto& [to_all, to_each, addressees, ends] = made.outbox;
    return Value::of(List{Value::of(std::move(made.group)), key, Value::of(std::move(to_all)),
                          Value::of(std::move(to_each)), Numbers::to(std::move(addressees)),
                          Numbers::to(std::move(ends))});
  }
};

namespace pairbench::group {

template <class Scheme>
Scheme::Record record_of(int);
template <class Scheme>
Nothing record_of(...);
template <class Scheme>
Scheme::Kept kept_of(int);
template <class Scheme>
Nothing kept_of(...);
template <class Scheme>
Scheme::Held held_of(int);
template <class Scheme>
Nothing held_of(...);

template <class Scheme>
struct Managed {
  using PublicKey = Scheme::PublicKey;
  using MasterKey = Scheme::MasterKey;
  using SecretKey = Scheme::SecretKey;
  using Record = decltype(record_of<Scheme>(0));
  using Kept = decltype(kept_of<Scheme>(0));
  using Held = decltype(held_of<Scheme>(0));
  using State = std::pair<Index, Held>;  // of a member, with the last epoch that it accepted
  static constexpr bool has_records = !std::same_as<Record, Nothing>;

  static bool needs_records() { return has_records; }

  static Keys<PublicKey, MasterKey> setup(Index slots, const Options& options, Rng& rng) {
    require(slots >= 1, "there must be a slot");
    if constexpr (requires { Scheme::setup(slots, options, rng); }) {
      return Scheme::setup(slots, options, rng);
    } else {
      return Scheme::setup(slots, rng);
    }
  }

  static void check_slot([[maybe_unused]] const PublicKey& pk, Index i) {
    require(i >= 1, "no such slot");
    if constexpr (requires { pk.slots; }) require(i <= pk.slots, "no slot is free");
  }

  static Registry<Record> registry(const PublicKey& pk, Index issued,
                                   const std::vector<Bytes>& records) {
    check_slot(pk, issued);
    require(records.size() == (has_records ? issued : 0), "a member's record is missing");
    Registry<Record> made{issued, {}};
    for (const Bytes& record : records) made.records.push_back(from_bytes<Record>(Wire(record)));
    return made;
  }

  static Group<Kept> empty_group() { return {}; }
  static State first_held(const SecretKey& /*sk*/) { return {}; }

  // Whoever has left knows the keys of the old epochs, and could send their messages again.
  static std::pair<Bytes, State> accept(const State& before, std::pair<Bytes, Held> received) {
    auto& [key, held] = received;
    const bool was_sealed = std::ranges::equal(key, last_opened.key);
    require(!was_sealed || last_opened.epoch > before.first,
            "the epoch is not newer than the last");
    return {std::move(key), State{was_sealed ? last_opened.epoch : before.first, std::move(held)}};
  }

  // `Prepared` is the result of the operation's precomputation, or nothing.
  template <class... Prepared>
  struct With {
    static std::pair<SecretKey, Bytes> keygen(const PublicKey& pk, const Prepared&... prepared,
                                              const MasterKey& msk, Index i, Rng& rng) {
      check_slot(pk, i);
      if constexpr (has_records) {
        auto [sk, record] = Scheme::keygen(pk, prepared..., msk, i, rng);
        return {std::move(sk), to_bytes(record)};
      } else {
        return {Scheme::keygen(pk, prepared..., msk, i, rng), Bytes()};
      }
    }

    static Rekeyed<Kept> create(const PublicKey& pk, const Prepared&... prepared,
                                const Registry<Record>& registry, const Group<Kept>& before,
                                const Set& S, Rng& rng) {
      require(S.size() != 0 && S.members().back() <= registry.issued,
              "the group is empty or holds a stranger");
      Members members;
      for (const Index i : S) members.toggle(i);
      return rekey(pk, prepared..., registry, before, std::move(members), 0, 0, rng);
    }

    static Rekeyed<Kept> join(const PublicKey& pk, const Prepared&... prepared,
                              const Registry<Record>& registry, const Group<Kept>& before, Index i,
                              Rng& rng) {
      require(before.epoch != 0, "there is no group yet");
      require(i >= 1 && i <= registry.issued, "the newcomer has no key");
      require(!before.members.contains(i), "already a member");
      Members members = before.members;
      members.toggle(i);
      return rekey(pk, prepared..., registry, before, std::move(members), i, 0, rng);
    }

    static Rekeyed<Kept> leave(const PublicKey& pk, const Prepared&... prepared,
                               const Registry<Record>& registry, const Group<Kept>& before, Index i,
                               Rng& rng) {
      require(before.members.contains(i), "not a member");
      Members members = before.members;
      members.toggle(i);
      require(!members.empty(), "the last member cannot leave");
      return rekey(pk, prepared..., registry, before, std::move(members), 0, i, rng);
    }

    static Rekeyed<Kept> rekey(const PublicKey& pk, const Prepared&... prepared,
                               const Registry<Record>& registry, const Group<Kept>& before,
                               Members members, Index newcomer, Index leaver, Rng& rng) {
      Rekeyed<Kept> made{{before.epoch + 1, rng.bytes(key_bytes), std::move(members), {}}, {}};
      Group<Kept>& after = made.group;
      const Rekey<Record, Kept> change{fixed_width<epoch_bytes>(after.epoch),
                                       after.key,
                                       after.members,
                                       newcomer,
                                       leaver,
                                       registry.records,
                                       before.kept};
      if constexpr (std::same_as<Kept, Nothing>) {
        Scheme::rekey(pk, prepared..., change, made.outbox, rng);
      } else {
        after.kept = Scheme::rekey(pk, prepared..., change, made.outbox, rng);
      }
      return made;
    }

    // The public key is not passed on: whatever a member needs is in its key, and so is counted.
    static std::pair<Bytes, State> receive(const PublicKey& /*pk*/, const Prepared&... prepared,
                                           const SecretKey& sk, const State& before, Index i,
                                           const Wire& to_all, const Wire& to_me) {
      const Inbox inbox{to_all, to_me};
      last_opened = {};
      if constexpr (std::same_as<Held, Nothing>) {
        return accept(before, {Scheme::receive(sk, prepared..., i, inbox), Nothing()});
      } else {
        return accept(before, Scheme::receive(sk, prepared..., before.second, i, inbox));
      }
    }
  };

  static Index center_storage(const PublicKey& pk, const MasterKey& msk,
                              const Registry<Record>& registry, const Group<Kept>& group) {
    return to_bytes(pk, msk, registry, group).size();
  }

  static Index member_storage(const PublicKey& /*pk*/, const SecretKey& sk, const State& state) {
    return to_bytes(sk, state.second).size() + epoch_bytes;
  }

  template <class Operations>
  static void describe_center(Plugin& plugin, Operations) {
    plugin.operation("create", Operations::create);
    plugin.operation("join", Operations::join);
    plugin.operation("leave", Operations::leave);
  }

  template <class Operations>
  static void describe_member(Plugin& plugin, Operations) {
    for (const char* name : {"receive_create", "receive_join", "receive_leave"}) {
      plugin.operation(name, Operations::receive);
    }
  }

  static void describe(Plugin& plugin) {
    plugin.object<PublicKey>("public_key");
    plugin.object<MasterKey>("master_key");
    plugin.object<SecretKey>("secret_key");
    plugin.object<Registry<Record>>("registry");
    plugin.object<Group<Kept>>("group");
    plugin.object<Held>("held");
    plugin.operation("needs_records", needs_records);
    plugin.operation("setup", setup);
    plugin.operation("registry", registry);
    plugin.operation("empty_group", empty_group);
    plugin.operation("first_held", first_held);
    plugin.operation("center_storage", center_storage);
    plugin.operation("member_storage", member_storage);
    describe_traffic(plugin);

    constexpr auto for_keygen = PAIRBENCH_IF_DEFINED(Scheme::prepare_keygen);
    plugin.operation("keygen", preparing<With>(plugin, "prepare_keygen", for_keygen).keygen);
    constexpr auto for_rekey = PAIRBENCH_IF_DEFINED(Scheme::prepare);
    describe_center(plugin, preparing<With>(plugin, "prepare_rekey", for_rekey));
    if constexpr (requires { Scheme::prepare_receive; }) {
      const auto prepare =
          +[](const PublicKey&, const SecretKey& sk, Index) { return Scheme::prepare_receive(sk); };
      describe_member(plugin, preparing<With>(plugin, "prepare_receive", prepare));
    } else {
      describe_member(plugin, With<>());
    }
  }
};

}  // namespace pairbench::group

#define GROUP_PLUGIN(Scheme) PAIRBENCH_PLUGIN(pairbench::group::Managed<Scheme>::describe)
