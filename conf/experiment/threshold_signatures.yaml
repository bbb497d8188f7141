# @package _global_
description: >-
  A committee signs a block, with a third of its members. bls04 has the shortest signature, frost an
  ordinary Ed25519 one after two rounds, and sh00 an ordinary RSA one. sts needs no dealer. The coin
  cks05 is what a unique signature costs if nobody outside the committee has to verify it. All
  curves are nominally at 128 bits.
scheme: [bls04, sts, frost, cks05, sh00]
n: [7, 100]
threshold: 1/3
message_size: 32
