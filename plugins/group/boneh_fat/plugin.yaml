title: BGW05 with fat clients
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
features: [revocation, backward_secrecy, forward_secrecy]
requirements:
  [trusted_setup, users_fixed_at_setup, authentic_channel, deployment_unicast,
   deployment_confidential]
notes:
  anonymity: >-
    Prantl et al. grant it, but the set of slots is broadcast. Only who holds a slot is hidden.
costs:
  public_key: O(n)
  secret_key: O(n)
  member_permanent: O(n)
  receiver_storage: O(n)
  member_temporary: O(n)
  setup: O(n)
  keygen: O(n)
  create: O(n)
  join: O(n)
  leave: O(n)
  receive_create: O(n)
memory: 4000 * n + 1000 * slots
provenance: >-
  The algebra of bgw05_special. A join or a leave costs each party one addition, and only the bitmap
  of members grows with n.
