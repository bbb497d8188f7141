title: Composite against prime order
citation: >-
  Guillevic, Comparing the Pairing Efficiency over Composite-Order and Prime-Order Elliptic Curves,
  ACNS 2013
machine: a 2.6 GHz Intel Celeron (64 bits, 1 GB)
note: >-
  The paper times the primitives, and calculates the protocols from operation counts, without
  tables, stored lines or multi-exponentiations. We run them, with all three. It compares at 128
  bits, which its BN curve of 256 bits was then thought to give. That curve, for which bn254 stands,
  has about 100, so the verdicts use bls12_381.

grid:
  - {scheme: primitives, curve: [composite_2x1536, bls12_381], terms: 2, pairs: 2}
  - {scheme: bgn05, curve: composite_2x1536}
  - {scheme: freeman10, curve: bls12_381}
  - {scheme: lw11, curve: composite_3x1024, depth: 3}
  - {scheme: lewko12, curve: bls12_381, depth: 3, options: {lewko12: {dimension: 6}}}

at: {depth: 3, dimension: 6}
unit_times: primitives
also_on: {bls12_381: bn254}

conclusion:
  says: Design in prime order where you can, as a translated protocol is the faster at every step.
  rests_on: [every_step]

claims:
  pairing:
    says: At 128 bits, a pairing takes 254 times as long over a composite order as over a prime one.
    source: Table 6 and section 5
    tests:
      - ratio: {scheme: primitives, operation: pairing, curve: [composite_2x1536, bls12_381]}
        published: 254
        counts: [{pairing: 1}, {pairing: 1}]
        if_lower: &larger >-
          A curve that has 128 bits today needs a field of 381 bits where the paper's had 256, so
          the prime order gains less. Our two sides also run on different libraries.

  target_group:
    says: >-
      Over a composite order a power in GT is over three times as fast as one on the curve. Over a
      prime order it is the slower.
    source: Table 6 and section 5.1
    at: {scheme: primitives}
    tests:
      - ratio: {operation: [g1_mul, gt_pow], curve: composite_2x1536}
        published: '>3'
      - order: {operation: [g1_mul, gt_pow], curve: bls12_381}
        published: [0.55 ms, 5.16 ms]

  every_step:
    says: Each step of both protocols is faster in prime order.
    source: Tables 7 to 9
    tests:
      - order: {scheme: [freeman10, bgn05], curve: [bls12_381, composite_2x1536]}
        each:
          operation:
            [encrypt, add, multiply, encrypt_product, add_product, project, project_product]
        published:
          - [3.8 ms, 1300 ms]
          - [3.8 ms, 1300 ms]
          - [119.8 ms, 3364 ms]
          - [87.8 ms, 409 ms]
          - [87.8 ms, 409 ms]
          - [4 ms, 645 ms]
          - [108.8 ms, 204 ms]
      - order: {scheme: [lewko12, lw11], curve: [bls12_381, composite_3x1024]}
        each: {operation: [setup, keygen, encrypt, delegate, decrypt]}
        published:
          - [127 ms, 1270 ms]
          - [206 ms, 11550 ms]
          - [70 ms, 8960 ms]
          - [80 ms, 15400 ms]
          - [45 ms, 5080 ms]

  encryption:
    says: >-
      Freeman's translation encrypts and adds 342 times as fast as Boneh, Goh and Nissim's scheme,
      and for a product 4.7 times as fast.
    source: Table 7
    tests:
      - ratio: &homomorphic {scheme: [bgn05, freeman10], curve: [composite_2x1536, bls12_381]}
        each: {operation: [encrypt, add]}
        published: 342  # 1300 ms and 3.8 ms
        counts: [{g1_mul: 1}, {g1_mul: 1, g2_mul: 1}]
        note: Table 7 counts one power in each group. Freeman's pairs of elements take two.
        if_lower: >-
          Table 7 counts one power in each group, where Freeman's pairs of elements take two, and on
          a smaller curve. It also prices bgn05's power at twice the time of Table 6. All of ours
          come from tables.
      - ratio: *homomorphic
        each: {operation: [encrypt_product, add_product]}
        published: 4.66  # 409 ms and 87.8 ms
        counts: [{gt_pow: 1}, {g1_mul: 1, g2_mul: 1, miller_loop: 8, final_exp: 4}]
        if_lower: *larger
        if_higher: >-
          The paper counts eight pairings for the translation. Ours masks a product with fixed-base
          powers.

  multiplication:
    says: Freeman's translation multiplies two ciphertexts 28 times as fast.
    source: Table 7 and section 6
    tests:
      - ratio: *homomorphic
        each: {operation: multiply}
        published: 28
        counts: [{pairing: 1, gt_pow: 1}, {g1_mul: 1, g2_mul: 1, miller_loop: 12, final_exp: 4}]
        if_lower: *larger
        if_higher: >-
          The paper counts twelve pairings for the translation. Ours takes four, and masks the
          product with fixed-base powers.

  projection:
    says: >-
      Freeman's translation decrypts 161 times as fast, and a product twice as fast, not counting
      the logarithm.
    source: Section 5.1
    tests:
      - ratio: *homomorphic
        each: {operation: project}
        published: 161
        counts: [{g1_mul_subgroup: 1}, {g1_mul: 4}]
        note: &one_row >-
          Decryption without its logarithm. One row of Freeman's projection is enough, so ours takes
          1 power where the paper counts 4, and 3 where it counts 16.
        if_lower: *larger
        if_higher: *one_row
      - ratio: *homomorphic
        each: {operation: project_product}
        published: 2
        counts: [{gt_pow_subgroup: 1}, {gt_pow: 16}]
        note: *one_row
        if_lower: *larger
        if_higher: *one_row

  hierarchy:
    says: >-
      Lewko's translation sets up 10 times as fast, makes keys 56 times and encrypts 128 times as
      fast.
    source: Section 5.2, Tables 8 and 9
    tests:
      - ratio: &hierarchical {scheme: [lw11, lewko12], curve: [composite_3x1024, bls12_381]}
        each: {operation: setup}
        published: 10
        counts: [{pairing: 1}, {pairing: 1, gt_pow: 2, g1_mul: 36, g2_mul: 48}]
        note: Neither the paper nor we include the search for the primes.
        if_higher: >-
          Table 8 prices the composite setup as one pairing. It also takes five powers on the curve,
          to make its public elements.
      - ratio: *hierarchical
        each: {operation: keygen}
        published: 56
        counts: [{g1_mul: 7 * depth}, {g2_mul: 36 * depth}]
        if_lower: *larger
      - ratio: *hierarchical
        each: {operation: encrypt}
        published: 128
        counts: [{g1_mul: 4 * depth + 4, gt_pow: 1}, {g1_mul: 36 * depth, gt_pow: 2}]
        if_lower: *larger

  delegation:
    says: >-
      Lewko's translation delegates 192 times as fast, and in 0.39 of the time in which it makes a
      key.
    source: Section 5.2, Table 9
    tests:
      - ratio: *hierarchical
        each: {operation: delegate}
        published: 192
        counts: [{g1_mul: 7 * (depth + 1)}, {g2_mul: 36 * (depth + 1)}]
        note: &as_g1 >-
          Table 9 prices its 144 powers in G2 as if in G1. At its own price the ratio is 56.
        if_lower: *as_g1
      - ratio: {scheme: lewko12, curve: bls12_381, operation: [delegate, keygen]}
        published: 0.39  # 80 ms and 206 ms
        if_higher: >-
          By the paper's own counts delegation is the dearer, with 144 powers in G2 against 108.
          Table 9 prices the 144 as if in G1.

  decryption:
    says: Lewko's translation decrypts 112 times as fast.
    source: Section 5.2, Table 8
    tests:
      - ratio: *hierarchical
        each: {operation: decrypt}
        published: 112
        counts: [{pairing: 4 * depth}, {miller_loop: 6 * depth, final_exp: 1}]
        note: &four >-
          Table 8 prices 4 pairings where it counts 12, with which its ratio is about 340. Ours
          merges three of the 12 into one, and takes 10.
        if_lower: *larger
        if_higher: *four
