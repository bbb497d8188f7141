title: Hierarchical identity-based encryption
description: Encryption to a path of names, whose holder can derive keys for the paths below it.
parameters:
  depth: {kind: count, default: 3, title: names in a path}
  message_size: {kind: bytes, default: 32, title: message size}
  prime_search: {kind: flag, title: time the search for the primes}
# The parameters that each depends on. `delegate` goes from `depth` to one more.
operations:
  find_primes: [prime_search]
  setup: []
  prepare: [depth]
  keygen: [depth]
  delegate: [depth]
  encrypt: [depth, message_size]
  decrypt: [depth, message_size]
objects:
  public_key: []
  master_key: []
  secret_key: [depth]
  receiver_storage: [depth]
  header: [depth]
  ciphertext: [depth, message_size]
headline:
  [setup, keygen, delegate, prepare, encrypt, send, decrypt, receive,
   public_key, secret_key, receiver_storage, header]
randomised: [setup, encrypt]
# Sums of the times above.
derived:
  round_trip: [encrypt, decrypt]
  send: [encrypt, serialize_ciphertext]
  receive: [deserialize_ciphertext, decrypt]
