# `security` is the nominal level in bits, which the spec key of that name compares against.
# `estimate` is the figure of `source`. `sizes` are bytes; a test holds them to the real encodings.
# `order_bits` is log2 of the group's order, from which the cost of Cheon's attack follows.
curves:
  bn254:
    title: BN254, the Barreto-Naehrig curve of Nogami et al. (not Ethereum's)
    aliases: [bn254n, fp254bnb]
    pairing: true
    sizes: {scalar: 32, g1: 32, g2: 64, gt: 384}
    order_bits: 253.2
    security: 100
    estimate: 100
    source: &bn >-
      Barbulescu and Duquesne, Updating key size estimations for pairings, Journal of Cryptology
      2019
  bn_snark:
    title: The Barreto-Naehrig curve of Ethereum's precompiles
    aliases: [alt_bn128, bn128, bn_snark1]
    pairing: true
    sizes: {scalar: 32, g1: 32, g2: 64, gt: 384}
    order_bits: 253.6
    security: 100
    estimate: 100
    source: *bn
  bls12_381:
    title: BLS12-381
    pairing: true
    sizes: {scalar: 32, g1: 48, g2: 96, gt: 576}
    order_bits: 254.9
    security: 128
    estimate: 126
    source: >-
      Guillevic, Masson and Thomé, Cocks-Pinch curves of embedding degrees five to eight and optimal
      ate pairing computation, Designs, Codes and Cryptography 2020, as the CFRG's draft on
      pairing-friendly curves quotes it
  bls12_377:
    title: BLS12-377
    pairing: true
    sizes: {scalar: 32, g1: 48, g2: 96, gt: 576}
    order_bits: 252.2
    security: 128
    estimate: [125, 126]
    source: >-
      No figure of its own. Pollard's rho on its order takes 2^125.9 additions, and its GT field is
      1% shorter than that of bls12_381
  p192:
    title: NIST P-192
    aliases: [secp192r1, prime192v1, nistp192]
    pairing: false
    sizes: {scalar: 24, g1: 25}
    order_bits: 192
    security: 96
    estimate: 96
    source: &sec2 SEC 2, Recommended Elliptic Curve Domain Parameters, version 2.0
  p224:
    title: NIST P-224
    aliases: [secp224r1, nistp224]
    pairing: false
    sizes: {scalar: 28, g1: 29}
    order_bits: 224
    security: 112
    estimate: 112
    source: *sec2
  p256:
    title: NIST P-256
    aliases: [secp256r1, prime256v1, nistp256]
    pairing: false
    sizes: {scalar: 32, g1: 33}
    order_bits: 256
    security: 128
    estimate: 128
    source: *sec2
  p384:
    title: NIST P-384
    aliases: [secp384r1, nistp384]
    pairing: false
    sizes: {scalar: 48, g1: 49}
    order_bits: 384
    security: 192
    estimate: 192
    source: *sec2
  p521:
    title: NIST P-521
    aliases: [secp521r1, nistp521]
    pairing: false
    sizes: {scalar: 66, g1: 67}
    order_bits: 521
    security: 256
    estimate: 256
    source: *sec2
  ed25519:
    title: The prime-order subgroup of edwards25519
    aliases: [edwards25519]
    pairing: false
    sizes: {scalar: 32, g1: 32}
    order_bits: 252
    security: 128
    estimate: 126
    source: Bernstein and Lange, SafeCurves, the cost of Pollard's rho
  ss1536:
    title: Supersingular curve over 1536 bits, with a subgroup of prime order of 256 bits
    pairing: true
    sizes: {scalar: 32, g1: 193, g2: 193, gt: 193}
    order_bits: 255
    security: 128
    estimate: [112, 128]
    source: >-
      No figure of its own. NIST SP 800-57 gives a prime field of 3072 bits 128, which Guillevic
      (ACNS 2013) and RELIC take for this field of degree 2. Later sieves are faster in extension
      fields: Guillevic, A note on MNT4-MNT6 curves, 2020, gives 112 for 3012 bits of degree 4

# The sizes of rsa<bits> and composite_<primes>x<bits> that `pairbench curves` lists. The estimator
# rates these and all others.
examples: [composite_2x512, composite_2x1024, composite_2x1536, composite_3x1024, rsa2048, rsa3072]
