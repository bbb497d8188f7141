title: Zhandry 2020, risky tracing
citation: Zhandry, CRYPTO 2020 (ePrint 2020/954, sections 9.2 and 9.3)
family: tracing
curves: [bls12_381, bn254, bn_snark, bls12_377]
security:
  notion: adaptive IND-CPA, 1/n-risky tracing
  assumption: generic bilinear groups
  model: generic group
  status: proven
  powers: n
caveats:
  - kind: repaired
    note: >-
      The paper's first version is reported not to decrypt. We take three corrected exponents from
      Chhatrapati et al.
  - kind: reconstructed
    note: The tracer is our reconstruction. By design, a setup can accuse only one secret user.
features:
  [public_encryption, adaptive, constant_header, constant_secret_key, risky_tracing, revocation,
   backward_secrecy, forward_secrecy]
requirements:
  [trusted_setup, users_fixed_at_setup, decrypt_needs_public_key, deployment_unicast,
   deployment_confidential]
notes:
  user_accountability: A setup can accuse only one secret user.
costs:
  public_key: O(n)
  secret_key: O(1)
  receiver_storage: O(n)
  header: O(1)
  setup: O(n)
  keygen: O(1)
  encrypt: O(subset * log(subset))
  decrypt: O(subset * log(subset))
  trace: O(subset)
memory: 3500 * n + 500 * subset
provenance: >-
  Written without the paper at hand. The core and the keys' bits are cross-checked with the code of
  Chhatrapati, Hohenberger, Trombo and Vusirikala (ePrint 2021/1526), and take its three corrected
  exponents. That code has no tracer: the probes' bits are our inference.
