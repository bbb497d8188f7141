title: BGN05
citation: Boneh, Goh and Nissim, TCC 2005, section 3
family: homomorphic
curves: [composite_2x1536, composite_2x512]
curve_patterns: [composite_2x<bits>]
options:
  short_exponents: {kind: flag, title: exponents 128 bits longer than a prime}
security: {notion: IND-CPA, assumption: subgroup decision, model: standard, status: proven}
features: [public_encryption, homomorphic]
requirements: [small_messages, secret_factors]
costs:
  decrypt: O(sqrt(2^bits))
  decrypt_product: O(2^bits)
memory: 50 * 2^bits + 100000000
provenance: >-
  As Guillevic restates it (ACNS 2013, section 5.1), with u_T = e(g, u). Each key pair needs a curve
  of its own, whose primes `find_primes` draws apart from the rest of setup.
