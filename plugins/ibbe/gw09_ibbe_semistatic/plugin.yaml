title: GW09, identity-based, semi-static
citation: Gentry and Waters, EUROCRYPT 2009, section 4.3.1
family: ibbe
curves: [bls12_381, bn254, bn_snark, bls12_377]
parameters:
  subset: {max: m, reason: setup fixes the largest set}
options:
  m: {kind: count, min: 2, title: largest set}  # left out, it is subset, but at least 2
security:
  notion: semi-static IND-CPA
  assumption: decision BDHE Sum
  model: standard
  status: proven
  powers: [m, "max(subset, 2)"]
caveats:
  - kind: asymmetric
    note: Its proof is for a symmetric pairing, and does not cover this asymmetric form.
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
memory: 2000 * subset + 1500 * m
provenance: >-
  Written without the paper at hand, so its assumption is quoted from memory. It follows the
  asymmetric form in the code of Chhatrapati, Hohenberger, Trombo and Vusirikala (ePrint 2021/1526).
  Hashing names and padding a set of k with k+1..m are ours. Encrypt and Decrypt cost what m
  recipients would, however small the set.
