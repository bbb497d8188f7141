title: Freeman 2010
citation: Freeman, EUROCRYPT 2010, section 5
family: homomorphic
curves: [bls12_381, bn254, bn_snark, bls12_377]  # never a symmetric pairing, where DDH is easy
security: {notion: IND-CPA, assumption: SXDH, model: standard, status: proven}
caveats:
  - kind: reconstructed
    note: Written from memory of the paper. Its operation counts agree with Guillevic's Table 7.
features: [public_encryption, homomorphic, prime_order]
requirements: [small_messages]
costs:
  public_key: O(1)
  ciphertext: O(1)
  product: O(1)
  decrypt: O(sqrt(2^bits))
  decrypt_product: O(2^bits)
memory: 50 * 2^bits
provenance: >-
  Reconstructed from memory. The secret key keeps one row of each of Freeman's two projections. A
  product's mask leaves one direction untouched, so there is no circuit privacy, and nothing proves
  that a ciphertext's two halves hold the same message.
