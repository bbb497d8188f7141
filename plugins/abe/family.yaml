title: Attribute-based encryption
description: A ciphertext names a policy, and opens to every key whose attributes satisfy it.
parameters:
  attributes: {kind: count, default: 10, max: 10k, title: attributes}
  policy: {kind: policy, of: attributes, default: and, title: policy}
  message_size: {kind: bytes, default: 32, title: message size}
  n: {kind: count, default: 10, title: users}  # a trace's suspects, or who keeps a revoked attribute
  device: {kind: profile, title: receiving device}
# The parameters that each depends on. Cases that agree on those of `setup` share a job.
operations:
  setup: [attributes]
  keygen: [attributes]
  prepare: [attributes]
  encrypt: [attributes, policy, message_size]
  decrypt: [attributes, policy, message_size]
  trace: [attributes, policy, n]
  revoke: [attributes, n]
  refresh: [attributes, n]
  update: [attributes, policy, message_size]
  verify_update: [attributes, policy, message_size]
objects:
  public_key: [attributes]
  master_key: [attributes]
  secret_key: [attributes]
  header: [attributes, policy]
  ciphertext: [attributes, policy, message_size]
  access_policy: [attributes, policy]
  on_air: [attributes, policy, message_size]
  notice: [attributes, n]
  holder: [attributes]
  authority_storage: [attributes, policy]
  sender_storage: [attributes, policy]
  member_storage: [attributes, policy]
  receiver_storage: [attributes, policy]
derived:
  round_trip: [encrypt, decrypt]
  send: [encrypt, serialize_ciphertext]
  receive: [deserialize_ciphertext, decrypt]
  send_notice: [revoke, serialize_notice]
  receive_notice: [deserialize_notice, refresh]
  setup_and_keygen: [setup, attributes * keygen]  # for as many members as attributes
prepared_together:
  encrypt: [encrypt, trace]
headline:
  [setup, keygen, prepare, encrypt, send, decrypt, receive, trace, revoke,
   public_key, secret_key, receiver_storage, header, on_air]
# To trace a key that one can read is not to trace a decoder.
unranked: [trace]
randomised: [setup, encrypt]
mean_time: true
receiver:
  operations: {decrypt: [], receive: [on_air], refresh: [notice], receive_notice: [notice]}
  stores: [member_storage]
