# @package _global_
description: >-
  The cases on which other implementations were timed: the code of Chhatrapati et al., Thetacrypt,
  the code of Garg et al., and PBC. `pairbench show --peers` sets their figures beside ours, both in
  yardsticks, for which the primitives on bn254 are measured too.
profile: light
curve: bn254
subset: 10%
message_size: 32
cases:
  - {scheme: [elgamal, bgw05_special, gw09_semistatic, wat09], n: [10k, 100k]}
  - {scheme: bgw05_general, n: [10k, 100k, 1M]}
  - {scheme: [gw09_ibbe_adaptive, gw09_ibbe_semistatic, gw19], n: [100, 1k], subset: 100%}
  - {scheme: gksw09, n: 10k, subset: 100%}
  - {scheme: gksw10, n: 10k}
  - {scheme: [zha20_risky, zha20], n: [100, 1k, 10k]}
  - scheme: [sg02, bz03, bls04, cks05]
    curve: [bn254, bls12_381, ed25519]
    n: 100
    subset: 100%
    threshold: 34
  - {scheme: ste, curve: bls12_381, n: [127, 1023], subset: 100%, threshold: 50%}
  # No bulk operation has a peer, so they are kept short.
  - scheme: primitives
    curve: [bn254, ss1536, composite_2x512, composite_2x1024, composite_2x1536]
    terms: 2
    pairs: 1
