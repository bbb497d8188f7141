title: BGW05 with thin clients
citation: Boneh, Gentry and Waters, CRYPTO 2005, section 3.1, as used by Prantl et al. 2022
family: group
curves: [bls12_381, bn254, bn_snark, bls12_377]
parameters:
  n: {max: slots - 1, reason: a newcomer needs a slot}
options:
  slots: {kind: count, min: 2, title: "slots that setup makes; left out, n + 1"}
security:
  notion: static IND-CPA
  assumption: decision N-BDHE
  model: standard
  status: proven
  powers: [2 * slots, 2 * (n + 1)]
caveats:
  - kind: asymmetric
    note: Its proof is for a symmetric pairing, and does not cover this asymmetric form.
  - kind: reconstructed
    note: >-
      Prantl et al. give no algebra. That they mean BGW05, and how they split its work, is our
      reading.
  - kind: extended
    note: The format of its rekey messages is ours.
features: [revocation, constant_secret_key, unlimited_group_size, backward_secrecy, forward_secrecy]
requirements:
  [trusted_setup, users_fixed_at_setup, authentic_channel, deployment_unicast,
   deployment_confidential, create_unicast, join_old_unicast, join_new_unicast, leave_unicast]
notes:
  anonymity: >-
    Prantl et al. grant it, but whoever has the public points can test a guessed set, and the
    unicasts' addresses name the members.
costs:
  public_key: O(n)
  secret_key: O(1)
  member_permanent: O(1)
  receiver_storage: O(1)
  member_temporary: O(1)
  setup: O(n)
  keygen: O(1)
  create: O(n)
  join: O(n)
  leave: O(n)
  receive_create: O(1)
memory: 4000 * n + 1000 * slots
provenance: >-
  The algebra of bgw05_special. In Figure 8 of Prantl et al. a thin client stores as much as a fat
  one; ours keeps only the two points that it uses.
