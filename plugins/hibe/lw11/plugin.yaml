title: Lewko and Waters 2011
citation: Lewko and Waters, EUROCRYPT 2011
family: hibe
curves: [composite_3x1024, composite_3x342]
curve_patterns: [composite_3x<bits>]
options:
  short_exponents: {kind: flag, title: exponents 128 bits longer than a prime}
security:
  notion: adaptive IND-ID-CPA
  assumption: static subgroup decision assumptions
  model: standard
  status: proven
features:
  [public_encryption, identity_based, delegation, unbounded_depth, unlimited_group_size, adaptive]
requirements: [trusted_setup, secret_factors, deployment_unicast, deployment_confidential]
costs:
  public_key: O(1)
  secret_key: O(depth)
  receiver_storage: O(depth)
  header: O(depth)
  keygen: O(depth)
  delegate: O(depth)
  encrypt: O(depth)
  decrypt: O(depth)
memory: 500000000 + 30000000 * depth
provenance: >-
  As Guillevic restates it (ACNS 2013, section 5.2), as a key encapsulation. Each level's identity
  is a hash of the path down to it, without which a key opens its names at any depth.
