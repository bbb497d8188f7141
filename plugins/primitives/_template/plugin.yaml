title: new_scheme
citation: Unpublished
family: primitives
# The first is the default.
curves: [bls12_381, bn254, bn_snark, bls12_377, p192, p224, p256, p384, p521]
provenance: An example of another way to compute one primitive.
