title: new_scheme
citation: Pedersen, CRYPTO 1991, for a list of values
family: _skeleton
# The first is the default.
curves: [bls12_381, bn254, bn_snark, bls12_377, p192, p224, p256, p384, p521]
security: {notion: binding and hiding, assumption: discrete logarithm, model: standard}
# `check` holds the sizes under `costs` against what it measures.
costs: {public_key: O(length), commitment: O(1), commit: O(length), verify: O(length)}
provenance: An example.
