title: ElGamal, one slot for each recipient
citation: ElGamal, IEEE Transactions on Information Theory 1985, with shared randomness
family: broadcast
curves: [p256, p192, p224, p384, p521, bn254, bn_snark, bls12_381, bls12_377]
security: {notion: adaptive IND-CPA, assumption: DDH, model: standard, status: proven}
features:
  [public_encryption, revocation, adaptive, constant_secret_key, pairing_free, unlimited_group_size,
   backward_secrecy, forward_secrecy, silent_setup]
notes:
  unlimited_group_size: The header grows, but a member reads only its own part.
  silent_setup: A sender needs an authentic copy of each recipient's public key.
costs:
  public_key: O(n)
  secret_key: O(1)
  receiver_storage: O(1)
  header: O(subset)
  setup: O(n)
  keygen: O(1)
  encrypt: O(subset)
  decrypt: O(1)
memory: 400 * n + 1000 * subset
provenance: >-
  The baseline of Chhatrapati, Hohenberger, Trombo and Vusirikala (ePrint 2021/1526, section 2). The
  keys are independent, so each user can make its own at any time. Here Setup makes all n, and
  KeyGen looks one up.
