title: SH00, threshold RSA
citation: Shoup, Practical Threshold Signatures, EUROCRYPT 2000, protocol 2
family: signature
curves: [rsa3072, rsa2048]
curve_patterns: [rsa<bits>]
parameters:
  n: {max: 65536, reason: there must be fewer members than the public exponent}
  subset: {equals: n, reason: the dealer fixes the committee}
security:
  notion: static EUF-CMA
  assumption: RSA and DDH among the squares
  model: random oracle
  status: proven
features:
  [robust, verifiable_shares, one_round, unique, constant_signature, constant_secret_key,
   pairing_free]
requirements:
  [trusted_setup, users_fixed_at_setup, threshold_fixed_at_setup, secret_factors,
   deployment_unicast, deployment_confidential]
notes:
  standard_signature: It is plain RSA, but with a full-domain hash of ours in place of PKCS padding.
  unlimited_group_size: The exponents that combine the shares are as long as n!.
costs:
  public_key: O(1)
  verification_key: O(n)
  secret_key: O(1)
  share: O(1)
  signature: O(1)
  setup: O(n * threshold)
  verify_share: O(1)
  verify_shares: O(threshold)
  combine: O(threshold * n)
  verify: O(1)
memory: 8000 * n + 60000 * threshold
provenance: >-
  Written without the paper at hand, from equations that were cross-checked with Thetacrypt (commit
  b77492e), whose members hold a number that factors the modulus. Ours do not. Taking the common
  divisor out of the Lagrange weights is our own step.
