# @package _global_
description: >-
  Users encrypt transactions to a world-wide committee of validators, which opens each once it is
  ordered. With a dealer, somebody once knew the whole key; with silent setup nobody did, and each
  validator pays for that in every decryption. Half of the validators must agree, and they check
  shares in one batch where the scheme allows. The committee grows to 255, and one of 31 meets rising
  load. A mempool needs CCA security, and that all validators open a ciphertext alike: tdh_elgamal
  and ste lack both, and show what they cost.
scheme: [tdh_elgamal, sg02, bz03, ste, ste_cca]
threshold: 50%
message_size: 256  # a transaction
network: global
checking: batch
cases:
  - {n: 31, rate: [0, 10, 30, 100, 300, 1000]}
  - {n: 255}
# What a chain needs. Add avoid=[trusted_setup] for the answer without a dealer.
require: [cca, agreement]
minimize: request.latency_quorum
