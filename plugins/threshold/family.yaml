title: Threshold encryption
description: >-
  One ciphertext that any threshold of n members can open together, and no fewer. The keys come
  from a dealer, or with silent setup from the members themselves.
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
  encrypt: [message_size]
  verify_ciphertext: [message_size]
  share: []
  verify_share: []
  verify_shares: [threshold]
  # Also n: Lagrange weights are products of the signers' numbers, and are small if all sign.
  combine: [n, threshold, message_size]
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
  advance: []
  update: []
objects:
  public_key: []
  verification_key: [n]
  secret_key: []
  header: []
  ciphertext: [message_size]
  share: []
  # With silent setup
  crs: [n]
  hint: [n]
  preprocess_download: [n, subset]
  recipient_set: [n, subset]
derived:
  send: [encrypt, serialize_ciphertext]
  receive_hint: [deserialize_hint, verify_hint]
  receive_ciphertext: [deserialize_ciphertext, verify_ciphertext]
  receive_share: [deserialize_share, verify_share]
prepared_together:
  verify_ciphertext: [verify_ciphertext, member_work, member_work_optimistic, request, stage]
  share: [share, member_work, member_work_optimistic, request, stage]
  verify_share: [verify_share, member_work, request, stage]
  verify_shares: [verify_shares, member_work, request, stage]
  combine: [combine, member_work, request, stage]
  combine_optimistic: [member_work_optimistic]
  verify_hint: [verify_hint, verify_hints]
  advance: [advance, update]
headline:
  [setup, keygen, preprocess, encrypt, verify_ciphertext, share, verify_share, verify_shares,
   combine, member_work, public_key, header, request, stage]
randomised: [setup, encrypt]
