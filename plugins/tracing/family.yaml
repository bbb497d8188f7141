title: Traitor tracing
description: >-
  Broadcast encryption in which a pirate decoder, used only as a black box, gives away a user whose
  key went into it.
parameters:
  n: {kind: count, default: 1000, title: users}
  subset: {kind: share, of: n, default: 100%, title: recipients}
  message_size: {kind: bytes, default: 32, title: message size}
  device: {kind: profile, title: receiving device}
  traitors: {kind: count, max: subset, title: keys in the pirate decoder}
  decoder:
    kind: choice
    choices: [any_key, unanimous, half_the_time, random_key]
    default: any_key
    title: how the pirate decoder answers
# The parameters that each depends on. Cases that agree on those of `setup` share a job.
operations:
  setup: [n]
  keygen: [n]
  prepare: [n]
  encrypt: [n, subset, message_size]
  decrypt: [n, subset, message_size]
  trace: [n, subset, traitors, decoder]
objects:
  public_key: [n]
  master_key: [n]
  secret_key: [n]
  receiver_storage: [n]
  header: [n, subset]
  ciphertext: [n, subset, message_size]
  recipient_set: [n, subset]
  on_air: [n, subset, message_size]
derived:
  round_trip: [encrypt, decrypt]
  send: [encrypt, serialize_ciphertext, serialize_recipient_set]
  receive: [deserialize_ciphertext, deserialize_recipient_set, decrypt]
prepared_together:
  encrypt: [encrypt, trace]
headline:
  [setup, keygen, prepare, encrypt, send, decrypt, receive, round_trip, trace,
   public_key, secret_key, receiver_storage, header, on_air]
# A trace that may miss is no rival to one that may not, however fast.
unranked: [trace]
randomised: [setup, encrypt]
receiver:
  operations: {decrypt: [], receive: [on_air]}
