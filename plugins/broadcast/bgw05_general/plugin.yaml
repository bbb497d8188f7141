title: BGW05, general case
citation: Boneh, Gentry and Waters, CRYPTO 2005, section 3.2
family: broadcast
curves: [bls12_381, bn254, bn_snark, bls12_377]
options:
  row_length: {kind: count, min: 1, max: n, title: "users in a row, B; left out, the root of n"}
security:
  notion: static IND-CPA
  assumption: decision B-BDHE
  model: standard
  status: proven
  powers: [2 * row_length, 2 * floor(sqrt(n))]
caveats:
  - kind: asymmetric
    note: Its proof is for a symmetric pairing, and does not cover this asymmetric form.
features: [public_encryption, revocation, constant_secret_key, backward_secrecy, forward_secrecy]
requirements:
  [trusted_setup, users_fixed_at_setup, decrypt_needs_public_key, deployment_unicast,
   deployment_confidential]
costs:
  public_key: O(sqrt(n))
  secret_key: O(1)
  receiver_storage: O(sqrt(n))
  header: O(sqrt(n))
  setup: O(sqrt(n))
  keygen: O(1)
  encrypt: O(subset + sqrt(n))
  decrypt: O(sqrt(n))
memory: 8 * n + 80 * subset + 700 * row_length + 700 * n / row_length
provenance: >-
  Written without the paper at hand, so its assumption is quoted from memory. The assignment to G1
  and G2 is that of the code of Chhatrapati, Hohenberger, Trombo and Vusirikala (ePrint 2021/1526),
  and the sizes agree with their Table 8.
