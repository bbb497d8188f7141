title: ZLML18, reconstructed
citation: Zhang, Li, Ma and Liu, Science China Information Sciences 61, 2018
family: abe
curves: [bls12_381, bn254, bn_snark, bls12_377]
depends:
  trace: [attributes]
security:
  notion: static IND-CPA
  assumption: q-DPBDHE2 and q-SDH
  model: random oracle
  status: proven
caveats:
  - kind: asymmetric
    note: Its proof is for a symmetric pairing, and does not cover this asymmetric form.
  - kind: reconstructed
    note: Written from memory of the paper, so details may differ from what it proves.
features:
  [public_encryption, attribute_based, monotone_policies, repeated_attributes, large_universe,
   multi_authority, key_tracing, public_tracing, user_accountability, limited_by_attributes]
requirements: [trusted_setup, deployment_unicast, deployment_confidential]
notes:
  backward_secrecy: >-
    Prantl et al. grant it, but a newcomer's key satisfies the policy of every recorded rekey
    message.
  forward_secrecy: Prantl et al. grant it, but nobody can be removed.
  trusted_setup: Each authority is trusted only for its own attributes.
costs:
  public_key: O(1)
  secret_key: O(attributes)
  receiver_storage: O(attributes)
  header: O(attributes)
  setup: O(1)
  keygen: O(attributes)
  prepare: O(attributes)
  encrypt: O(attributes)
  decrypt: O(attributes)
  trace: O(1)
memory: 150000000 + 300000 * attributes
provenance: >-
  Written without the paper at hand. It is Rouselakis and Waters's scheme (FC 2015), which bears
  corrupt authorities, with a Boneh-Boyen signature on the user inside each part of a key. The first
  is cross-checked with Charm, and the second is from memory. The trace is reduced to the one
  equation that Decrypt relies on.
