title: Threshold signatures
description: One signature that any threshold of n members can make together, and no fewer.
parameters:
  n: {kind: count, default: 100, title: members}
  threshold: {kind: share, of: n, default: 1/3, title: shares that suffice}
  message_size: {kind: bytes, default: 32, title: message size}
  subset: {kind: share, of: n, default: 100%, title: members in the committee}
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
  commit: []
  session: [threshold, message_size]
  share: [message_size]
  verify_share: [message_size]
  verify_shares: [threshold, message_size]
  # Also n: Lagrange weights are products of the signers' numbers, and are small if all sign.
  combine: [n, threshold, message_size]
  verify: [message_size]
  member_work: [n, threshold, message_size]
  member_work_optimistic: [n, threshold, message_size]
  request: &network [n, threshold, message_size, network, engine, rate, faulty, fault, checking]
  stage: *network
  # With silent setup
  derive: [n]
  keygen: [n]
  verify_hint: [n]
  verify_hints: [n, subset]
  aggregate_hints: [n, subset]
  preprocess: [n, subset]
  admit: [n, subset]
  rekey: [n, subset]
  witness: [n, subset, threshold]
  combine_cached: [n, subset, threshold, message_size]
objects:
  public_key: []
  verification_key: [n]
  secret_key: []
  commitment: []
  signing_package: [n, threshold, message_size]
  share: [message_size]  # it shares its name with the operation
  signature: []
  # With silent setup
  crs: [n]
  hint: [n]
  preprocess_download: [n, subset]
derived:
  receive_hint: [deserialize_hint, verify_hint]
  receive_share: [deserialize_share, verify_share]
  receive_signature: [deserialize_signature, verify]
prepared_together:
  commit: [commit, member_work, member_work_optimistic]
  share: [share, member_work, member_work_optimistic, request, stage]
  verify_share: [verify_share, member_work, request, stage]
  verify_shares: [verify_shares, member_work, request, stage]
  combine: [combine, member_work, member_work_optimistic, request, stage]
  verify: [verify, member_work_optimistic]
  verify_hint: [verify_hint, verify_hints]
headline:
  [setup, keygen, preprocess, commit, share, verify_share, verify_shares, combine, verify,
   member_work, member_work_optimistic, public_key, signature, request, stage]
minimize: member_work
randomised: [setup, commit]
