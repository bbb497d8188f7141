title: new_scheme
citation: Unpublished
family: group
curves: [bls12_381, bn254, bn_snark, bls12_377]  # the first is the default
security: {notion: IND-CPA, assumption: none stated, model: standard, status: unproven}
# `check` holds both secrecies, the *_unicast steps and the sizes against what it observes.
features: [revocation, constant_secret_key, backward_secrecy, forward_secrecy]
requirements: [trusted_setup, authentic_channel, deployment_unicast, deployment_confidential]
costs:
  secret_key: O(1)
  receiver_storage: O(1)
  member_permanent: O(1)
  member_temporary: O(n)
  keygen: O(1)
  create: O(n)
  join: O(n)
  leave: O(n)
  receive_create: O(n)
provenance: An example with one box for each member, all in one broadcast.
