title: BGW05, special case
citation: Boneh, Gentry and Waters, CRYPTO 2005, section 3.1
family: broadcast
curves: [bls12_381, bn254, bn_snark, bls12_377]
security:
  notion: static IND-CPA
  assumption: decision n-BDHE
  model: standard
  status: proven
  powers: 2 * n
caveats:
  - kind: asymmetric
    note: Its proof is for a symmetric pairing, and does not cover this asymmetric form.
features:
  [public_encryption, revocation, constant_header, constant_secret_key, backward_secrecy,
   forward_secrecy]
requirements:
  [trusted_setup, users_fixed_at_setup, decrypt_needs_public_key, deployment_unicast,
   deployment_confidential]
costs:
  public_key: O(n)
  secret_key: O(1)
  receiver_storage: O(n)
  header: O(1)
  setup: O(n)
  keygen: O(1)
  encrypt: O(subset)
  decrypt: O(subset)
memory: 900 * n
provenance: >-
  Written without the paper at hand, so its assumption is quoted from memory. The assignment to G1
  and G2 is that of the code of Chhatrapati, Hohenberger, Trombo and Vusirikala (ePrint 2021/1526),
  and the sizes agree with their Table 8.
