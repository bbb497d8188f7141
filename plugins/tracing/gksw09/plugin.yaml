title: GKSW09, tracing without revocation
citation: Garg, Kumarasubramanian, Sahai and Waters, ePrint 2009/532, version of November 2009
family: tracing
curves: [bls12_381, bn254, bn_snark, bls12_377]
parameters:
  subset: {equals: n, reason: it cannot revoke}
security:
  notion: IND-CPA, private tracing
  assumption: decision 3-party Diffie-Hellman and XDH
  model: standard
  status: proven
caveats:
  - kind: reconstructed
    note: >-
      The tracer is our reconstruction, and asks far fewer queries than the proof's. A weak decoder
      or a large coalition can outlast it.
features:
  [public_encryption, constant_secret_key, tracing, unlimited_group_size, user_accountability]
requirements: [trusted_setup, users_fixed_at_setup, deployment_unicast, deployment_confidential]
notes:
  unlimited_group_size: The header grows, but a member reads only its own part.
  backward_secrecy: Every header opens to all slots, also those that are not yet handed out.
costs:
  public_key: O(sqrt(n))
  secret_key: O(1)
  receiver_storage: O(1)
  header: O(sqrt(n))
  setup: O(sqrt(n))
  keygen: O(1)
  prepare: O(sqrt(n))
  encrypt: O(sqrt(n))
  decrypt: O(1)
  trace: O(sqrt(n) * log(n))
memory: 40000000 + 150000 * sqrt(n) + 50 * n
provenance: >-
  Written without the paper at hand. Keys, probes and Decrypt are cross-checked with the code of
  Chhatrapati, Hohenberger, Trombo and Vusirikala (ePrint 2021/1526), which has no tracer. A
  broadcast is the probe that starts at user 1. Tracing needs only the public key here, but their
  Table 2 lists it as private, and so does this card.
