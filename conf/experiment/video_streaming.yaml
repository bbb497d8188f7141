# @package _global_
description: >-
  A streaming service sends a content key to the tenth of its subscribers who have paid for a
  programme. The audience grows from a thousand to a million, to show which costs grow with it. Judge
  by what a viewer pays: the bytes on air, the time to receive them, and what it stores. The tracing
  schemes show the price of being able to catch a pirate; gksw09 cannot revoke, so it sends to
  everyone. The message is the 32-byte key, since the video itself is encrypted once whatever the
  scheme. The primitives price predictions, and on bn254 are a yardstick for this machine.
profile: short  # profile=standard gives more samples, and six rounds at 100k users too
scheme: [elgamal, bgw05_special, bgw05_general, gw09_semistatic, wat09]
n: [1k, 10k, 100k, 1M]
subset: 10%
message_size: 32
cases:
  - {}  # the grid above
  # At a million users its usual rows of 1,000 send just over the 100 KB, so it gets longer ones too.
  - {scheme: bgw05_general, n: [10k, 100k, 1M], options: {bgw05_general: {row_length: 2000}}}
  - {scheme: primitives, curve: [bls12_381, p256, bn254]}
  - {scheme: [gksw10, zha20]}
  # null is the family's default, which for tracing is 100%. Written out, that share would also
  # fall to any scheme that the command line names.
  - {scheme: gksw09, subset: null}
# What a viewer needs. The run ends with the scheme that serves it best.
max: {decrypt: 10ms, on_air: 100KB, receiver_storage: 1MB}
minimize: decrypt
