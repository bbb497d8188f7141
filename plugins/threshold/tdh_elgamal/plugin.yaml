title: Threshold ElGamal
citation: Desmedt and Frankel, CRYPTO 1989, in hashed form
family: threshold
curves: [p256, bn254, bn_snark, bls12_381, bls12_377, ed25519, p192, p224, p384, p521, ss1536]
parameters:
  subset: {equals: n, reason: the dealer fixes the committee}
security: {notion: static IND-CPA, assumption: CDH, model: random oracle, status: proven}
features:
  [public_encryption, constant_header, constant_secret_key, pairing_free, one_round,
   unlimited_group_size]
requirements:
  [trusted_setup, users_fixed_at_setup, threshold_fixed_at_setup, deployment_unicast,
   deployment_confidential]
notes:
  cca: The shares for u·g open the ciphertext u, so never use it where others submit ciphertexts.
  robust: A bad share keeps the box shut, and nobody knows whose it was.
  unlimited_group_size: Combining grows with the threshold alone.
costs:
  public_key: O(1)
  secret_key: O(1)
  header: O(1)
  share: O(1)
  setup: O(n)
  encrypt: O(1)
  combine: O(threshold)
memory: 5000 * n + 2 * message_size
provenance: >-
  The textbook scheme, written without the paper at hand. It is the baseline that shows what
  checking ciphertexts and shares costs.
