# @package _global_
description: >-
  A streaming service sends a content key to the tenth of its subscribers who have paid for a
  programme. The audience grows from a thousand to a million, to show which costs grow with it. Judge
  by what a viewer pays: the header, the time to receive it, and the public key. The tracing schemes
  show the price of being able to catch a pirate; gksw09 cannot revoke, so it sends to everyone. The
  message is the 32-byte key, since the video itself is encrypted once whatever the scheme. The
  primitives are a yardstick for this machine.
profile: short  # profile=standard gives more samples, and six rounds at 100k users too
scheme: [elgamal, bgw05_special, bgw05_general, gw09_semistatic, wat09]
curve: [bn254, p256]  # p256 has no pairing, so only the schemes that need none run on it
n: [1k, 10k, 100k, 1M]
subset: 10%
message_size: 32
cases:
  - {}  # the grid above
  - {scheme: primitives, curve: bn254}
  - {scheme: [gksw10, zha20]}
  # null is the family's default, which for tracing is 100%. Written out, that share would also
  # fall to any scheme that the command line names.
  - {scheme: gksw09, subset: null}
# What a viewer needs. The run ends with the scheme that serves it best.
max: {decrypt: 10ms, on_air: 100KB}
minimize: decrypt
