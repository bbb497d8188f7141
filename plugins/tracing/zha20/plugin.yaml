title: Zhandry 2020, cube-root keys
citation: Zhandry, CRYPTO 2020 (ePrint 2020/954), with risk mitigation and user expansion
family: tracing
curves: [bls12_381, bn254, bn_snark, bls12_377]
options:
  a:
    kind: choice
    choices: ["0", 1/4, 1/3, 1/2, 2/3, 3/4, "1"]
    title: "there are about n^a blocks; left out, 2/3"
  repeat: {kind: count, min: 1, title: "copies of a block for each of its users; left out, 1"}
security:
  notion: adaptive IND-CPA, risky tracing
  assumption: generic bilinear groups
  model: generic group
  status: proven
  powers: [ceil(n / floor(n^a)), ceil(n / floor(n^(2/3)))]
caveats:
  - kind: repaired
    note: >-
      The paper's first version is reported not to decrypt. We take three corrected exponents from
      Chhatrapati et al.
  - kind: extended
    note: Wrapping one key for all blocks is ours, and is not checked against the paper's proofs.
  - kind: reconstructed
    note: >-
      The tracer is our reconstruction. It misses a share e^-repeat of the users, which is 37% by
      default.
features:
  [public_encryption, adaptive, risky_tracing, revocation, backward_secrecy, forward_secrecy]
requirements:
  [trusted_setup, users_fixed_at_setup, decrypt_needs_public_key, deployment_unicast,
   deployment_confidential]
notes:
  user_accountability: By default 37% of the users can never be traced.
  tracing: >-
    A larger `repeat` misses fewer users, but a decoder that serves only a few of the copies can
    still escape.
costs:  # for a = 2/3
  public_key: O(n^(1/3))
  secret_key: O(n^(1/3))
  receiver_storage: O(n^(1/3))
  header: O(n^(2/3))
  setup: O(n^(1/3))
  keygen: O(n^(1/3))
  encrypt: O(subset + n^(2/3))
  decrypt: O(n^(1/3))
  trace: O(n + subset * n^(1/3))
memory: >-
  200 * n + 100 * subset + 11000 * n^a + 11000 * n^(1 - a)
  + 11000 * (repeat - 1) * n^(1/3) + 11000 * (repeat - 1) * n^(1 - a)
provenance: >-
  Written without the paper at hand. Blocks, copies and keys are cross-checked with the code of
  Chhatrapati, Hohenberger, Trombo and Vusirikala (ePrint 2021/1526), which has no tracer and gives
  each block a key of its own. The wraps, `repeat` and the tracer are ours, and are not checked
  against Zhandry's proofs. Like that code, it leaves out his threshold elimination.
