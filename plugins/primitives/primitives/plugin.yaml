title: Primitives
citation: mcl by Shigeo Mitsunari, OpenSSL, curve25519-dalek, GMP, and the pairbench toolbox
family: primitives
curves: [bls12_381, bn254, bn_snark, bls12_377, p192, p224, p256, p384, p521,
         ed25519, ss1536, composite_2x512, rsa2048]
curve_patterns: [composite_<primes>x<bits>, rsa<bits>]
memory: 200 * 2^20
provenance: >-
  g1_mul is the library's plain variable-base multiplication. On bn254 it is the yardstick for
  speeds.
