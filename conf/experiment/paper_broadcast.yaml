# @package _global_
description: >-
  The whole grid of Chhatrapati, Hohenberger, Trombo and Vusirikala (ePrint 2021/1526): their eleven
  schemes and ElGamal, on their curves, from a hundred users to a million. It measures a partner for
  each of their figures, which `show --published` then sets beside ours. It is long, so interrupt it
  at will and go on with resume=true, or cut it down with n=1k.
curve: bn254
n: [100, 1k, 10k, 100k, 1M]
subset: 10%
message_size: 32
limits:
  timeout: 4h  # with a=1, a header of zha20 has a block for each of the million users
cases:
  # Table 1
  - {scheme: elgamal, curve: [p192, p224, p256, p384, p521], n: 100k}
  # Tables 3 to 8
  - scheme: [bgw05_special, bgw05_general, gw09_semistatic, wat09]
    subset: [1%, 5%, 10%, 20%, 50%]
  - {scheme: elgamal, curve: p256}
  # The sizes of group elements, in section 3
  - {scheme: primitives}
  # Section 4, and the logs published with their code
  - {scheme: [gw09_ibbe_adaptive, gw09_ibbe_semistatic, gw19, gksw10, zha20_risky]}
  - {scheme: gksw09, subset: 100%}
  - {scheme: zha20, options: {zha20: {a: [1/3, 1/2, 2/3, 3/4, 1], repeat: 1}}}
