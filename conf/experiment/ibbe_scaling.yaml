# @package _global_
description: >-
  A sender addresses a list of people by their mail addresses, with no directory of keys. Everyone
  is a recipient, which is the costliest case, and the list grows tenfold twice, to a hundred
  thousand names. Encrypt and decrypt should each grow only a little faster than the list, where
  expanding its polynomial one name at a time would cost a hundred times as much at each step. The
  primitives are measured too, and on bn254 are a yardstick for this machine.
scheme: ibbe
n: [1k, 10k, 100k]
subset: 100%
message_size: 32
cases:
  - {}  # the grid above
  - {scheme: primitives, curve: [bls12_381, bn254]}
# The list of names travels anyway, so the header should add little to it.
require: [identity_based]
max: {header: 1KB}
minimize: encrypt+decrypt
