title: GW09, semi-static
citation: Gentry and Waters, EUROCRYPT 2009, section 3.1
family: broadcast
curves: [bls12_381, bn254, bn_snark, bls12_377]
security:
  notion: semi-static IND-CPA
  assumption: decision n-BDHE
  model: standard
  status: proven
caveats:
  - kind: asymmetric
    note: Its proof is for a symmetric pairing, and does not cover this asymmetric form.
features: [public_encryption, revocation, constant_header, backward_secrecy, forward_secrecy]
requirements: [trusted_setup, users_fixed_at_setup, deployment_unicast, deployment_confidential]
costs:
  public_key: O(n)
  secret_key: O(n)
  receiver_storage: O(n)
  header: O(1)
  setup: O(n)
  keygen: O(n)
  encrypt: O(subset)
  decrypt: O(subset)
memory: 700 * n
provenance: >-
  Written without the paper at hand, so its assumption is quoted from memory. The assignment to G1
  and G2 is that of the code of Chhatrapati, Hohenberger, Trombo and Vusirikala (ePrint 2021/1526),
  and the sizes agree with their Table 8. The master key also holds a seed for the logarithms of the
  h_j, which makes Setup and KeyGen fixed-base.
