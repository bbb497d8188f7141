title: GKSW10, trace and revoke
citation: Garg, Kumarasubramanian, Sahai and Waters, ACM CCS 2010 (ePrint 2009/532, section 5.2)
family: tracing
curves: [bls12_381, bn254, bn_snark, bls12_377]
security:
  notion: adaptive IND-CPA, public tracing
  assumption: decision 3-party Diffie-Hellman and XDH
  model: standard
  status: proven
caveats:
  - kind: asymmetric
    note: Its proof is for a symmetric pairing, and does not cover this asymmetric form.
  - kind: reconstructed
    note: >-
      The tracer is our reconstruction, and asks far fewer queries than the proof's. A weak decoder
      or a large coalition can outlast it.
features:
  [public_encryption, adaptive, tracing, public_tracing, revocation, backward_secrecy,
   forward_secrecy, user_accountability]
requirements: [trusted_setup, users_fixed_at_setup, deployment_unicast, deployment_confidential]
costs:
  public_key: O(sqrt(n))
  secret_key: O(sqrt(n))
  receiver_storage: O(sqrt(n))
  header: O(sqrt(n))
  setup: O(sqrt(n))
  keygen: O(sqrt(n))
  prepare: O(sqrt(n))
  encrypt: O(subset + sqrt(n))
  decrypt: O(sqrt(n))
  trace: O(subset + sqrt(n) * log(subset))
memory: 40000000 + 150000 * sqrt(n) + 50 * n
provenance: >-
  Written without the paper at hand. It is cross-checked with the code of Chhatrapati, Hohenberger,
  Trombo and Vusirikala (ePrint 2021/1526), which has no tracer. That code uses one set of columns
  for all rows, so whoever shares a column with a recipient decrypts; here each row has its own. The
  assignment of elements to G1 and G2 is theirs.
