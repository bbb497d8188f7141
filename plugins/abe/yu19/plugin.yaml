title: Yu19, a stand-in
citation: Yu et al., Wireless Personal Communications, 2019
family: abe
curves: [bls12_381, bn254, bn_snark, bls12_377]
security: {notion: IND-CPA, assumption: generic group, model: random oracle, status: broken}
caveats:
  - kind: stand_in
    note: This is not the published algebra, and its figures say nothing about the original's.
  - kind: broken
    note: >-
      The original is reported to open without the required attributes (Prantl et al., ARES 2024,
      which we match to it by its title).
features:
  [public_encryption, attribute_based, monotone_policies, repeated_attributes, multi_authority,
   revocation, verifiable_update, backward_secrecy, forward_secrecy, limited_by_attributes]
requirements:
  [trusted_setup, universe_fixed_at_setup, honest_store, deployment_unicast,
   deployment_confidential]
notes:
  revocation: One public broadcast, which names the remaining holders and has a token for each.
  trusted_setup: Each authority is trusted only for its own attributes.
costs:
  public_key: O(attributes)
  secret_key: O(attributes)
  receiver_storage: O(attributes)
  header: O(attributes)
  setup: O(attributes)
  keygen: O(attributes)
  prepare: O(attributes)
  encrypt: O(attributes)
  decrypt: O(attributes)
  revoke: O(n)
memory: 150000000 + 300000 * attributes + 1000 * n
provenance: >-
  A stand-in with the original's features, written without the paper at hand: Lewko and Waters's
  decentralised scheme (EUROCRYPT 2011, in prime order), and a revocation by versions that is ours
  and has no proof.
