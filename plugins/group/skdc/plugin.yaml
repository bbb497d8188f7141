title: Key distribution centre
citation: The baseline of Prantl et al. 2022, after Li et al., A Survey on Key Management for Multicast, 2010
family: group
security:
  notion: secrecy from non-members
  assumption: a secure KDF and AEAD
  model: standard
  status: proven
  level: 256  # its keys have 32 bytes, under SHA-256 and ChaCha20-Poly1305
caveats:
  - kind: extended
    note: The format of its rekey messages is ours.
features:
  [revocation, constant_secret_key, pairing_free, unlimited_group_size, backward_secrecy,
   forward_secrecy, anonymity]
requirements:
  [trusted_setup, deployment_unicast, deployment_confidential,
   create_unicast, join_old_unicast, join_new_unicast, leave_unicast]
notes:
  anonymity: Of the ciphertext only. The unicasts' addresses name the members.
costs:
  secret_key: O(1)
  member_permanent: O(1)
  receiver_storage: O(1)
  member_temporary: O(1)
  keygen: O(1)
  create: O(n)
  join: O(n)
  leave: O(n)
  receive_create: O(1)
memory: 1500 * n
provenance: The textbook scheme, which Prantl et al. call BASE. They give none of its messages.
