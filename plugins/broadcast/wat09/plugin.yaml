title: Waters 2009, dual system
citation: Waters, Dual System Encryption, CRYPTO 2009, full version
family: broadcast
curves: [bls12_381, bn254, bn_snark, bls12_377]
security: {notion: adaptive IND-CPA, assumption: DLIN and DBDH, model: standard, status: proven}
caveats:
  - kind: asymmetric
    note: Its proof is for a symmetric pairing, and does not cover this asymmetric form.
features:
  [public_encryption, revocation, adaptive, constant_header, backward_secrecy, forward_secrecy]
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
  and the sizes agree with their Table 8, less a blinded message and an unused point. The master key
  also holds a seed for the logarithms of the u_j, and two of the nine pairings are merged.
