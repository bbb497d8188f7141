title: Threshold coins
description: >-
  A random value for each name, on which any threshold of n members agree, and which no fewer
  can predict.
parameters:
  n: {kind: count, default: 100, title: members}
  threshold: {kind: share, of: n, default: 1/3, title: shares that suffice}
  # The whole protocol, which runs only if `network` is set
  network: {kind: profile, title: network}
  engine:
    kind: choice
    choices: [simulation, actors]
    default: simulation
    nodes: {actors: n}
    title: how the network is run
  rate: {kind: rate, min: 0, default: 0, title: requests a second}  # 0 is one at a time
  faulty: {kind: share, of: n, min: 0, default: 0, title: faulty members}
  fault: {kind: choice, choices: [silent, bad_shares], default: silent, title: what they do}
  checking: {kind: choice, choices: [each, batch], default: each, title: how shares are checked}
# The parameters that each depends on. Cases that agree on those of `setup` share a job.
operations:
  find_primes: []
  setup: [n, threshold]
  prepare: []
  share: []
  verify_share: []
  verify_shares: [threshold]
  # Also n: Lagrange weights are products of the signers' numbers, and are small if all take part.
  combine: [n, threshold]
  member_work: [n, threshold]
  request: &network [n, threshold, network, engine, rate, faulty, fault, checking]
  stage: *network
objects:
  public_key: []
  verification_key: [n]
  secret_key: []
  share: []
derived:
  receive_share: [deserialize_share, verify_share]
prepared_together:
  share: [share, member_work, request, stage]
  verify_share: [verify_share, member_work, request, stage]
  verify_shares: [verify_shares, member_work, request, stage]
  combine: [combine, member_work, request, stage]
headline:
  [setup, share, verify_share, verify_shares, combine, member_work, verification_key,
   request, stage]
randomised: [setup]
