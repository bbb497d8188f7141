# @package _global_
description: >-
  Every built-in scheme on its default curve, at a size where its bulk work shows, and the
  primitives on those curves at a few sizes. `pairbench floor` then sets each operation beside the
  price of what it counted.
profile: quick
profile.rounds: 3
profile.budget: 0.6s
cases:
  - {scheme: [elgamal, bgw05_special, gw09_semistatic, wat09], n: 10k}
  - {scheme: bgw05_general, n: 1M}
  - {scheme: ibbe, n: 1k, subset: 100%}
  - {scheme: [gksw09, zha20], n: 10k}
  - {scheme: zha20_risky, n: 1k}
  - {scheme: gksw10, n: 100, traitors: 1}
  - {scheme: [tdh_elgamal, sg02, bz03, bls04, frost, cks05], n: 100}
  - {scheme: sh00, n: 7}
  - {scheme: [ste, ste_cca, ste_forward, sts], n: 31}
  - {scheme: [ste_broadcast, ste_flexible], n: 31, subset: 8, threshold: 4}
  - {scheme: abe, attributes: 10, n: 4}
  - {scheme: group, n: 100}
  - {scheme: [homomorphic, hibe]}
  # The prices. On the longest orders one term takes a tenth of a second, so they get few.
  - {scheme: primitives, curve: bls12_381, terms: 2, pairs: 1, message_size: 1}
  - {scheme: primitives, curve: bls12_381, terms: 16, pairs: 2, message_size: 128}
  - {scheme: primitives, curve: bls12_381, terms: 128, pairs: 8, message_size: 4KiB}
  - {scheme: primitives, curve: bls12_381, terms: 1024, pairs: 32, message_size: 256KiB}
  - {scheme: primitives, curve: [ed25519, p256], terms: [8, 128], pairs: 2}
  - {scheme: primitives, curve: [composite_2x1536, composite_3x1024], terms: 8, pairs: 2}
