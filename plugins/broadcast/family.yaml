title: Broadcast encryption
description: One ciphertext that any chosen subset of n users can open, and nobody else.
parameters:
  n: {kind: count, default: 1000, title: users}
  subset: {kind: share, of: n, default: 10%, title: recipients}
  message_size: {kind: bytes, default: 32, title: message size}
  device: {kind: profile, title: receiving device}
# The parameters that each depends on. Cases that agree on those of `setup` share a job.
operations:
  setup: [n]
  keygen: [n]
  prepare: [n]
  encrypt: [n, subset, message_size]
  decrypt: [n, subset, message_size]
objects:
  public_key: [n]
  master_key: [n]
  secret_key: [n]
  receiver_storage: [n]
  header: [n, subset]
  ciphertext: [n, subset, message_size]
  recipient_set: [n, subset]
  on_air: [n, subset, message_size]
headline:
  [setup, keygen, prepare, encrypt, send, decrypt, receive, round_trip,
   public_key, secret_key, receiver_storage, header, on_air]
randomised: [setup, encrypt]
# Sums of the times above.
derived:
  round_trip: [encrypt, decrypt]
  send: [encrypt, serialize_ciphertext, serialize_recipient_set]
  receive: [deserialize_ciphertext, deserialize_recipient_set, decrypt]
receiver:
  operations: {decrypt: [], receive: [on_air]}
