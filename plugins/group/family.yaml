title: Group encryption
description: >-
  All members share one key, and any of them sends. A central instance replaces that key whenever
  someone joins or leaves.
parameters:
  n: {kind: count, default: 50, title: members}
  message_size: {kind: bytes, default: 128, title: message size}
  device: {kind: profile, title: receiving device}
# The parameters that each depends on. Cases that agree on those of `setup` share a job.
operations:
  setup: [n]
  keygen: [n]
  prepare: [n]
  create: [n]
  join: [n]
  leave: [n]
  receive_create: [n]
  receive_join: [n]
  receive_leave: [n]
  encrypt: [message_size]
  decrypt: [message_size]
objects:
  public_key: [n]
  secret_key: [n]
  ciphertext: [message_size]
  create_message: [n]
  join_message: [n]
  leave_message: [n]
  create_traffic: [n]
  join_traffic: [n]
  leave_traffic: [n]
  member_permanent: [n]
  receiver_storage: [n]
  member_temporary: [n]
  center_permanent: [n]
  center_temporary: [n]
derived:
  deploy: [n * keygen]
  deployment: [setup, n * keygen]
totals: {create_message: create_traffic, join_message: join_traffic, leave_message: leave_traffic}
prepared_together:
  rekey: [create, join, leave]
  receive: [receive_create, receive_join, receive_leave]
headline:
  [deployment, create, join, leave, receive_create, receive_join, receive_leave,
   receiver_storage, member_temporary]
randomised: [create, join]
receiver:
  operations:
    receive_create: [create_message]
    receive_join: [join_message]
    receive_leave: [leave_message]
    decrypt: [ciphertext]
minimize: create+receive_create
mean_time: true
# `group:<scheme>` runs a scheme of these families through adapter.py. Setup leaves room for one
# newcomer, and the message is the epoch and the group key.
adapts:
  broadcast:
    sets: {n: n + 1, subset: n + 1, message_size: 40}
    requires: [authentic_channel, trusted_setup]
    loses: [silent_setup]
    costs: {setup: setup, keygen: keygen, create: encrypt, join: encrypt, leave: encrypt,
            receive_create: decrypt, public_key: public_key, secret_key: secret_key,
            receiver_storage: receiver_storage}
  ibbe:
    sets: {n: n + 1, subset: n + 1, message_size: 40}
    requires: [authentic_channel, trusted_setup]
    loses: [silent_setup]
    costs: {setup: setup, keygen: keygen, create: encrypt, join: encrypt, leave: encrypt,
            receive_create: decrypt, public_key: public_key, secret_key: secret_key,
            receiver_storage: receiver_storage}
  tracing:
    sets: {n: n + 1, subset: n + 1, message_size: 40}
    requires: [authentic_channel, trusted_setup]
    loses: [silent_setup]
    costs: {setup: setup, keygen: keygen, create: encrypt, join: encrypt,
            receive_create: decrypt, public_key: public_key, secret_key: secret_key,
            receiver_storage: receiver_storage}
  abe:
    keeps: [attributes, policy]
    sets: {message_size: 40}
    requires: [authentic_channel, trusted_setup]
    loses: [silent_setup]
    costs: {setup: setup, keygen: keygen, create: encrypt, receive_create: decrypt,
            public_key: public_key, secret_key: secret_key,
            receiver_storage: receiver_storage}
