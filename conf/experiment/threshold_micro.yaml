# @package _global_
description: >-
  Each stage of a threshold decryption with a dealer, on one core. tdh_elgamal checks nothing, so it
  shows what the checks of sg02 (proofs) and bz03 (pairings) cost. A third of the members suffices,
  as f+1 of 3f+1 do. The committee grows, then sg02 changes its curve, and last the message grows
  until the symmetric cipher outweighs the rest.
scheme: [tdh_elgamal, sg02, bz03]
n: 100
threshold: 1/3
message_size: 32
cases:
  - {n: [10, 100, 1000]}
  - {scheme: sg02, n: 4000}
  - {scheme: sg02, curve: [ed25519, bls12_381]}
  - {scheme: sg02, message_size: [1, 64KiB, 4MiB]}
