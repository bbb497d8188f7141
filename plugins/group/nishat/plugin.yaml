title: Nishat and Purushothama 2016, a stand-in
citation: Nishat and Purushothama, Group-oriented Encryption for Dynamic Groups with Constant Rekeying Cost, 2016
family: group
curves: [bls12_381, bn254, bn_snark, bls12_377]
security:
  notion: IND-CPA
  assumption: a PRF, and generic bilinear groups
  model: generic group
  status: unproven
caveats:
  - kind: stand_in
    note: >-
      The paper was not available. The algebra is our invention, and its figures say nothing about
      the original's.
features: [revocation, constant_secret_key, backward_secrecy, forward_secrecy, anonymity]
requirements: [trusted_setup, authentic_channel, deployment_unicast, deployment_confidential]
notes:
  anonymity: The length of a rekey message shows how many members there are.
costs:
  public_key: O(1)
  secret_key: O(1)
  member_permanent: O(1)
  receiver_storage: O(1)
  member_temporary: O(n)
  keygen: O(1)
  create: O(n * log(n)^2)
  join: O(n * log(n)^2)
  leave: O(n * log(n)^2)
  receive_create: O(n)
memory: 10000 * n
provenance: >-
  A stand-in, written without the paper at hand and built to have what Prantl et al. (2022) report
  of it: one broadcast, a constant secret key, no list of recipients, and a member's time that grows
  slowly. The citation is from memory, as is the idea of hiding a scalar in one large integer. The
  masked lock and the pairing layer are ours.
