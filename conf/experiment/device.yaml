# @package _global_
description: The primitives at a few sizes, from which `pairbench device` writes a profile.
executor: local
scheme: primitives
curve: [bls12_381, p256]
workers: 1
cases:
  - {terms: 2, pairs: 1, message_size: 1}
  - {terms: 16, pairs: 2, message_size: 128}
  - {terms: 128, pairs: 8, message_size: 4KiB}
  - {terms: 1024, pairs: 32, message_size: 256KiB}
