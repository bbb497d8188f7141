# @package _global_
description: >-
  What a protocol pays for a group of composite order: two schemes and their prime-order
  translations, with the primitives on each curve. It ends with the ratios that Guillevic published,
  those that the paper's counts predict here, and the measured ones.
profile: quick  # a pairing takes tenths of a second; profile=standard gives more samples
cases:
  - {scheme: [bgn05, freeman10], curve: [composite_2x1536, bn254, bls12_381]}
  - {scheme: [lw11, lewko12], curve: [composite_3x1024, bn254, bls12_381], depth: 3,
     options: {lewko12: {dimension: [6, 10]}}}  # the paper counts 6; the proof needs 10
  # The unit times. The bulk operations play no part in the counts, so they are kept short.
  - scheme: primitives
    curve: [composite_2x1536, composite_3x1024, bn254, bls12_381]
    terms: 2
    pairs: 2
