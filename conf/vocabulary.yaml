# What a scheme offers, and what it demands. Cards name these terms and no others.
features:
  public_encryption:
    title: Anyone can encrypt
    description: Encryption needs only the public key, so senders hold no secret.
  adaptive:
    title: Adaptive security
    description: The proof lets an attacker choose its targets after seeing keys.
  constant_header:
    title: Constant-size header
    description: The header's size depends neither on the number of users nor on the recipients.
  constant_secret_key:
    title: Constant-size secret key
    description: A user's key does not grow with the number of users.
  pairing_free:
    title: No pairing
    description: It needs no pairing, only an ordinary curve, a modulus or a cipher.
  identity_based:
    title: Identity-based
    description: Recipients are arbitrary strings, such as addresses, instead of numbered slots.
  tracing:
    title: Traitor tracing
    description: A pirate decoder can be traced to a user whose key went into it.
  risky_tracing:
    title: Risky tracing
    description: A trace can miss a working decoder, though it never accuses an innocent user.
  public_tracing:
    title: Public tracing
    description: Tracing needs no secret, so anyone who holds a pirate's decoder or key can do it.
  revocation:
    title: Revocation
    description: A user can be shut out of new ciphertexts without changing the others' keys.
  cca:
    title: Chosen-ciphertext security
    description: A ciphertext stays secret from an attacker who can have others decrypted.
  robust:
    title: Robust
    description: Bad shares are recognised and left out, so enough honest parties always finish.
  verifiable_shares:
    title: Verifiable shares
    description: Anyone can tell a bad share from a good one, and so who sent it.
  agreement:
    title: Agreement
    description: Every quorum gets the same message, or none does, even from a malicious ciphertext.
  silent_setup:
    title: Silent setup
    description: Each party makes its own key, with no dealer and no exchange of messages.
  threshold_per_ciphertext:
    title: Threshold for each ciphertext
    description: The sender chooses how many shares open a ciphertext.
  threshold_per_signature:
    title: Threshold for each signature
    description: The verifier chooses how many signers suffice, under the same keys.
  subset_per_ciphertext:
    title: Subset for each ciphertext
    description: Each ciphertext names its committee among the registered slots, under one public key.
  committee_per_ciphertext:
    title: Committee for each ciphertext
    description: The sender chooses the parties from any published keys, with no fixed slots.
  one_round:
    title: One round
    description: Each party sends one share, without first hearing from the others.
  unique:
    title: Unique result
    description: A message has one valid signature or coin, whichever parties made it.
  constant_signature:
    title: Constant-size signature
    description: A signature's size depends neither on the parties nor on the threshold.
  standard_signature:
    title: Standard signature
    description: An ordinary single-signer verifier accepts the result.
  key_evolving:
    title: Key-evolving secrecy
    description: Keys change with each epoch, and a stolen one opens nothing from earlier epochs.
  post_compromise:
    title: Recovery from a stolen key
    description: After a party renews its key, the stolen one opens no new ciphertext.
  attribute_based:
    title: Attribute-based
    description: A ciphertext names a policy, and opens to every key whose attributes satisfy it.
  monotone_policies:
    title: Any monotone policy
    description: A policy may nest AND, OR and threshold gates.
  repeated_attributes:
    title: Repeated attributes
    description: One attribute may occur several times in a policy.
  large_universe:
    title: Large universe
    description: Any string is an attribute, with no list fixed at setup.
  multi_authority:
    title: Several authorities
    description: Independent authorities each issue keys for their own attributes.
  hidden_policy:
    title: Hidden policy
    description: The policy is not sent, and a user learns only whether its key fits.
  key_tracing:
    title: White-box tracing
    description: A leaked key, if it is seen, gives away its owner.
  verifiable_update:
    title: Verifiable update
    description: An auditor can check that stored ciphertexts were updated after a revocation.
  constant_pairings:
    title: Constant number of pairings
    description: Decryption takes as many pairings for a large policy as for a small one.
  delegation:
    title: Delegation
    description: A key's holder can derive keys for those below it, without the authority.
  unbounded_depth:
    title: Unbounded depth
    description: Setup does not limit how deep the hierarchy goes.
  homomorphic:
    title: Homomorphic
    description: Anyone can add encrypted values, and multiply them once.
  prime_order:
    title: Prime order
    description: It needs no group of composite order.
  # These, and the requirements with a topic, are those of Prantl et al., Towards a Cryptography
  # Benchmark: A View on Attribute Based Encryption Schemes (2022).
  unlimited_group_size:
    title: Unlimited group size
    description: A member's work and storage do not grow with the number of members.
    topic: Group features
    families: [broadcast, ibbe, tracing, abe, group, threshold, signature, coin, hibe]
  limited_by_attributes:
    title: Limited by attributes
    description: A member's work and storage follow the number of attributes, not of members.
    topic: Group features
    families: [abe, group]
  backward_secrecy:
    title: Backward secrecy
    description: A newcomer cannot read what was sent before it joined.
    topic: Group features
    families: [broadcast, ibbe, tracing, abe, group]
  forward_secrecy:
    title: Forward secrecy
    description: A member who left cannot read what is sent afterwards.
    topic: Group features
    families: [broadcast, ibbe, tracing, abe, group]
    only_with: revocation
  anonymity:
    title: Anonymity
    description: A ciphertext does not reveal its recipients.
    topic: Group features
    families: [broadcast, ibbe, tracing, abe, group, threshold, hibe]
  user_accountability:
    title: Accountable users
    description: A user who passes on its key can be traced.
    topic: Group features
    families: [broadcast, ibbe, tracing, abe, group, threshold, hibe]
  authority_accountability:
    title: Accountable authority
    description: An authority that misuses keys can be traced.
    topic: Group features
    families: [broadcast, ibbe, tracing, abe, group, threshold, hibe]
requirements:
  trusted_setup:
    title: Trusted setup
    description: One authority makes the keys, and could decrypt or sign everything.
  users_fixed_at_setup:
    title: Users fixed at setup
    description: The largest number of users is chosen at setup; more need a new setup.
  largest_set_fixed_at_setup:
    title: Largest set fixed at setup
    description: The longest list of recipients is chosen at setup, though not who may be on it.
  decrypt_needs_public_key:
    title: Decryption needs the public key
    description: Each recipient stores or fetches public-key elements as well as its own key.
  threshold_fixed_at_setup:
    title: Threshold fixed at setup
    description: Another threshold needs new keys for everyone.
  reference_string:
    title: Trusted reference string
    description: Public parameters come from a secret that must be destroyed, as it breaks the scheme.
  signers_fixed_in_advance:
    title: Signers fixed in advance
    description: The signers are chosen before they sign, and one failure restarts the signing.
  universe_fixed_at_setup:
    title: Attributes fixed at setup
    description: All attributes are listed at setup; another needs a new setup.
  honest_store:
    title: Honest store
    description: Whoever updates stored ciphertexts must not collude with a revoked user.
  small_messages:
    title: Small messages
    description: Decryption takes a discrete logarithm, so results must stay small.
  secret_factors:
    title: Secret factors
    description: Whoever makes the group's order or modulus knows factors that must stay secret.
  authentic_channel:
    title: Authentic channel
    description: Members cannot tell the central instance's messages from forged ones by themselves.
  deployment_unicast:
    title: "Deployment: topology"
    description: Handing out the secret keys takes a message for each recipient.
    topic: Network
    families: [broadcast, ibbe, tracing, abe, group, threshold, signature, coin, hibe]
    answers: [unicast, broadcast]
  deployment_confidential:
    title: "Deployment: channel"
    description: Handing out the secret keys needs a channel that nobody else can read.
    topic: Network
    families: [broadcast, ibbe, tracing, abe, group, threshold, signature, coin, hibe]
    answers: [confidential, open]
  create_unicast:
    title: "Creation: topology"
    description: Telling members the first group key takes a message for each recipient.
    topic: Network
    families: [broadcast, ibbe, tracing, abe, group]
    answers: [unicast, broadcast]
  create_confidential:
    title: "Creation: channel"
    description: Telling members the first group key needs a channel that nobody else can read.
    topic: Network
    families: [broadcast, ibbe, tracing, abe, group]
    answers: [confidential, open]
  join_old_unicast:
    title: "Join, old members: topology"
    description: Telling the others of a newcomer takes a message for each recipient.
    topic: Network
    families: [broadcast, ibbe, tracing, abe, group]
    answers: [unicast, broadcast]
  join_old_confidential:
    title: "Join, old members: channel"
    description: Telling the others of a newcomer needs a channel that nobody else can read.
    topic: Network
    families: [broadcast, ibbe, tracing, abe, group]
    answers: [confidential, open]
  join_new_unicast:
    title: "Join, newcomer: topology"
    description: Telling a newcomer the group key takes a message for each recipient.
    topic: Network
    families: [broadcast, ibbe, tracing, abe, group]
    answers: [unicast, broadcast]
  join_new_confidential:
    title: "Join, newcomer: channel"
    description: Telling a newcomer the group key needs a channel that nobody else can read.
    topic: Network
    families: [broadcast, ibbe, tracing, abe, group]
    answers: [confidential, open]
  leave_unicast:
    title: "Leave: topology"
    description: Removing a member takes a message for each recipient.
    topic: Network
    families: [broadcast, ibbe, tracing, abe, group]
    only_with: revocation
    answers: [unicast, broadcast]
  leave_confidential:
    title: "Leave: channel"
    description: Removing a member needs a channel that nobody else can read.
    topic: Network
    families: [broadcast, ibbe, tracing, abe, group]
    only_with: revocation
    answers: [confidential, open]
