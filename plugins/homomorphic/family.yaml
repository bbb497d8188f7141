title: Homomorphic encryption of degree two
description: Anyone can add encrypted integers, multiply two sums once, and add the products.
parameters:
  bits: {kind: count, default: 16, max: 24, title: bits in a message}
  prime_search: {kind: flag, title: time the search for the primes}
# The parameters that each depends on. Cases that agree on those of `setup` share a job.
operations:
  find_primes: [prime_search]
  setup: [bits]
  prepare: [bits]
  encrypt: [bits]
  add: []
  multiply: []
  encrypt_product: [bits]
  add_product: []
  project: []
  decrypt: [bits]
  project_product: []
  decrypt_product: [bits]
objects:
  public_key: []
  secret_key: []
  ciphertext: []
  product: []
derived:
  send: [encrypt, serialize_ciphertext]
  receive: [deserialize_ciphertext, decrypt]
  receive_product: [deserialize_product, decrypt_product]
prepared_together:
  encrypt: [encrypt, add]
  multiply: [multiply, encrypt_product, add_product]
headline:
  [setup, prepare, encrypt, add, multiply, add_product, decrypt, decrypt_product,
   public_key, secret_key, ciphertext, product]
minimize: encrypt+multiply+decrypt_product
randomised: [setup, encrypt, add, multiply, encrypt_product, add_product]
