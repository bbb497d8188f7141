title: LRZW09, a stand-in
citation: Li, Ren, Zhu and Wan, ISC 2009
family: abe
curves: [bls12_381, bn254, bn_snark, bls12_377]
parameters:
  policy: {shape: conjunction, reason: it has no OR or threshold gates}
security:
  notion: selective IND-CPA
  assumption: DBDH and DLIN in the original
  model: random oracle
  status: unproven
caveats:
  - kind: stand_in
    note: >-
      The paper was not available. Its tracing, and the part of a key that names the user, are our
      invention.
features:
  [public_encryption, attribute_based, repeated_attributes, hidden_policy, tracing, public_tracing,
   user_accountability, limited_by_attributes]
requirements: [trusted_setup, universe_fixed_at_setup, deployment_unicast, deployment_confidential]
notes:
  backward_secrecy: >-
    Prantl et al. grant it, but a newcomer's key satisfies the policy of every recorded rekey
    message.
  forward_secrecy: Prantl et al. grant it, but nobody can be removed.
  anonymity: >-
    Prantl et al. deny it. The policy stays hidden only on an asymmetric pairing, with the twins
    of two public points kept secret.
  tracing: A decoder that holds two keys which satisfy the policy notices the probes and escapes.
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
  trace: O(n * attributes)
memory: 150000000 + 700000 * attributes
provenance: >-
  A stand-in, written without the paper at hand. Four elements for each value of an attribute, and
  the split of the secret, follow what is known of the original. The identity part, the tracer and
  the choice of groups are ours. Its costs follow the universe, not the policy.
