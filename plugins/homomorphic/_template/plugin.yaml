title: new_scheme
citation: Unpublished
family: homomorphic
curves: [bls12_381, bn254, bn_snark, bls12_377]  # the first is the default
security: {notion: IND-CPA, assumption: SXDH, model: standard, status: unproven}
features: [public_encryption, homomorphic, prime_order]
requirements: [small_messages]
# `check` holds the sizes under `costs` against what it measures.
costs:
  ciphertext: O(1)
  decrypt: O(sqrt(2^bits))
  decrypt_product: O(2^bits)
provenance: An example that pairs ElGamal in G1 with ElGamal in G2, the message in the exponent.
