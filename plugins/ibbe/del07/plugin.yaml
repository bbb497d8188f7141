title: Delerablée 2007
citation: Delerablée, ASIACRYPT 2007
family: ibbe
curves: [bls12_381, bn254, bn_snark, bls12_377]
parameters:
  subset: {max: m, reason: setup fixes the largest set}
options:
  m: {kind: count, title: largest set}  # left out, it is subset
security:
  notion: selective-ID IND-CPA
  assumption: GDDHE
  model: random oracle
  status: proven
  powers: [m, subset]
caveats:
  - kind: reconstructed
    note: Written from memory of the paper, with no other implementation to compare it with.
features:
  [public_encryption, revocation, identity_based, constant_header, constant_secret_key,
   backward_secrecy, forward_secrecy]
requirements:
  [trusted_setup, largest_set_fixed_at_setup, decrypt_needs_public_key, deployment_unicast,
   deployment_confidential]
costs:
  public_key: O(subset)
  secret_key: O(1)
  receiver_storage: O(subset)
  header: O(1)
  setup: O(subset)
  keygen: O(1)
  encrypt: O(subset * log(subset)^2)
  decrypt: O(subset * log(subset)^2)
memory: 1500 * subset + 300 * m
provenance: >-
  Reconstructed from memory, as is its assumption. Which elements lie in G1 and which in G2 is our
  choice.
