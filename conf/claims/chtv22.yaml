title: Broadcast encryption
citation: >-
  Chhatrapati, Hohenberger, Trombo and Vusirikala, A Performance Evaluation of Pairing-Based
  Broadcast Encryption Systems, ePrint 2021/1526
machine: a 2014 MacBook Air (1.4 GHz Core i5, 4 GB), in Java over mcl
note: >-
  The paper goes to a million users, and most of this grid to 100,000. Its ciphertext is our header.
  Our times and counts leave out precomputation, which is the operation prepare. As in the paper,
  ElGamal runs on p256, although bn254 is the weaker curve.

grid:
  - scheme: [bgw05_special, bgw05_general, gw09_semistatic, wat09]
    curve: bn254
    n: [100, 1k, 10k, 100k]
    subset: 10%
  - {scheme: elgamal, curve: p256, n: [100, 1k, 10k, 100k], subset: 10%}
  - {scheme: bgw05_general, curve: bn254, n: 1M, subset: 10%}
  - {scheme: gw09_ibbe_semistatic, curve: bn254, n: [1k, 10k], subset: 10%}
  - {scheme: gksw09, curve: bn254, n: [1k, 1M], subset: 100%}
  - {scheme: zha20_risky, curve: bn254, n: [100, 1k], subset: 10%}

at: {curve: bn254, subset: 10%}

conclusion:
  says: >-
    For a very large audience, choose the general scheme of Boneh, Gentry and Waters: its keys stay
    small and its decryption fast. Where traitors must be traced, gksw09 takes twice as long.
  rests_on: [large_systems, public_keys, secret_keys, decryption, tracing]

claims:
  small_systems:
    says: With 100 users, ElGamal sets up, encrypts and decrypts faster than every pairing scheme.
    source: Section 1 and Table 7
    at: {n: 100}
    tests:
      - order: {scheme: [elgamal, bgw05_special], curve: [p256, bn254]}
        each: &steps {operation: [setup, encrypt, decrypt]}
        published: [[4.46 ms, 51.47 ms], [0.39 ms, 1.26 ms], [0.04 ms, 2.60 ms]]
        if_differs: &generator >-
          The paper's ElGamal code multiplies the generator in place of each user's key, which is
          cheaper and does not decrypt. It is also in C++, and the pairing schemes in Java.
      - order: {scheme: [elgamal, bgw05_general], curve: [p256, bn254]}
        each: *steps
        published: [[4.46 ms, 14.09 ms], [0.39 ms, 3.58 ms], [0.04 ms, 2.13 ms]]
        if_differs: *generator
      - order: {scheme: [elgamal, gw09_semistatic], curve: [p256, bn254]}
        each: *steps
        published: [[4.46 ms, 35.00 ms], [0.39 ms, 1.18 ms], [0.04 ms, 2.82 ms]]
        if_differs: *generator
      - order: {scheme: [elgamal, wat09], curve: [p256, bn254]}
        each: *steps
        published: [[4.46 ms, 32.39 ms], [0.39 ms, 2.03 ms], [0.04 ms, 6.37 ms]]
        if_differs: *generator

  large_systems:
    says: >-
      Above 10,000 users, every pairing scheme beats ElGamal in the time to encrypt and decrypt, and
      in the size of its header.
    source: Sections 1 and 4, Tables 7 and 8
    at: {n: 100k}  # the paper's first size above 10,000
    tests:
      - order: {scheme: [bgw05_special, elgamal], curve: [bn254, p256]}
        each: &overall {operation: [round_trip, header]}
        published: [[31.71 ms, 248.13 ms], [96 B, 320.03 KB]]
      - order: {scheme: [bgw05_general, elgamal], curve: [bn254, p256]}
        each: *overall
        published: [[88.82 ms, 248.13 ms], [10.21 KB, 320.03 KB]]
      - order: {scheme: [gw09_semistatic, elgamal], curve: [bn254, p256]}
        each: *overall
        published: [[29.19 ms, 248.13 ms], [96 B, 320.03 KB]]
      - order: {scheme: [wat09, elgamal], curve: [bn254, p256]}
        each: *overall
        published: [[37.60 ms, 248.13 ms], [861 B, 320.03 KB]]

  headers:
    says: >-
      Three schemes have a short, constant header. The general one's grows as a square root, and
      ElGamal's linearly.
    source: Table 8
    at: {operation: header, n: 10k}
    tests:
      - value: {operation: header}
        each: {scheme: [bgw05_special, gw09_semistatic, bgw05_general]}
        published: [96 B, 96 B, 3.26 KB]
      - growth: {n: [1k, 10k, 100k]}
        each:
          scheme: [bgw05_special, gw09_semistatic, wat09, bgw05_general, elgamal]
          curve: [bn254, bn254, bn254, bn254, p256]
        published: [0, 0, 0, 0.5, 1]

  adaptive_header:
    says: The adaptive scheme's header takes 861 B.
    source: Table 8
    tests:
      - value: {scheme: wat09, operation: header, n: 10k}
        published: 861 B
        if_lower: >-
          Its 861 B include a blinded message in GT. We derive a key, so ours is the other 480 B.

  public_keys:
    says: Only the general scheme has a public key that is less than linear in the users.
    source: Table 8
    at: {operation: public_key}
    tests:
      - growth: {n: [1k, 10k, 100k]}
        each:
          scheme: [bgw05_general, bgw05_special, gw09_semistatic, wat09, elgamal]
          curve: [bn254, bn254, bn254, bn254, p256]
        published: [0.5, 1, 1, 1, 1]
      - value: {n: 100k}
        each: {scheme: [bgw05_general, bgw05_special]}
        published: [50.66 KB, 12.80 MB]

  secret_keys:
    says: >-
      Static security needs one point a user. Stronger security costs keys, and key generation,
      linear in the users.
    source: Tables 7 and 8
    tests:
      - value: {operation: secret_key, n: 10k}
        each: {scheme: [bgw05_special, bgw05_general, gw09_semistatic, wat09]}
        published: [32 B, 32 B, 320.06 KB, 320.29 KB]
      - growth: {operation: secret_key, n: [1k, 10k, 100k]}
        each: {scheme: [bgw05_special, bgw05_general, gw09_semistatic, wat09]}
        published: [0, 0, 1, 1]
      - growth: {operation: keygen, n: [1k, 10k, 100k]}
        each: {scheme: [gw09_semistatic, wat09]}
        published: 1

  encryption:
    says: From 1,000 users on, the schemes with a constant header encrypt faster than ElGamal.
    source: Section 3.4 and Table 7
    at: {operation: encrypt}
    tests:
      - order: {scheme: [bgw05_special, elgamal], curve: [bn254, p256]}
        each: &sizes {n: [1k, 10k, 100k]}
        published: [[1.32 ms, 2.85 ms], [2.40 ms, 25.52 ms], [16.35 ms, 248.08 ms]]
      - order: {scheme: [gw09_semistatic, elgamal], curve: [bn254, p256]}
        each: *sizes
        published: [[1.37 ms, 2.85 ms], [1.99 ms, 25.52 ms], [12.63 ms, 248.08 ms]]
      - order: {scheme: [wat09, elgamal], curve: [bn254, p256]}
        each: *sizes
        published: [[2.38 ms, 2.85 ms], [3.44 ms, 25.52 ms], [14.55 ms, 248.08 ms]]

  general_encryption:
    says: The general scheme encrypts faster than ElGamal only from 100,000 users on.
    source: Section 3.4 and Table 7
    at: {operation: encrypt}
    tests:
      - order: {scheme: [elgamal, bgw05_general], curve: [p256, bn254]}
        each: {n: [1k, 10k]}
        published: [[2.85 ms, 8.61 ms], [25.52 ms, 26.60 ms]]
        if_differs: *generator
      - order: {scheme: [bgw05_general, elgamal], curve: [bn254, p256], n: 100k}
        published: [86.36 ms, 248.08 ms]

  fastest_encryption:
    says: Of the pairing schemes, Gentry and Waters's encrypts fastest.
    source: Sections 3.4 and 4, Table 7
    at: {operation: encrypt}
    tests:
      # The sizes for which section 4 recommends it. At 1,000 and a million, Table 7 disagrees.
      - order: {scheme: [gw09_semistatic, bgw05_special]}
        each: &betting {n: [10k, 100k]}
        published: [[1.99 ms, 2.40 ms], [12.63 ms, 16.35 ms]]
        if_differs: By Table 9 the two do the same operations.
      - order: {scheme: [gw09_semistatic, wat09]}
        each: *betting
        published: [[1.99 ms, 3.44 ms], [12.63 ms, 14.55 ms]]
      - order: {scheme: [gw09_semistatic, bgw05_general]}
        each: *betting
        published: [[1.99 ms, 26.60 ms], [12.63 ms, 86.36 ms]]

  decryption:
    says: The general scheme decrypts in nearly constant time, and so overtakes the special one.
    source: Section 3.4 and Table 7
    at: {operation: decrypt}
    tests:
      - growth: {scheme: bgw05_general, n: [1k, 10k, 100k, 1M]}
        published: 0
      - order: {scheme: [bgw05_general, bgw05_special], n: 100k}
        published: [2.46 ms, 15.36 ms]

  adaptive_security:
    says: Up to 100,000 users, the adaptive scheme is the slowest to decrypt.
    source: Section 3.4 and Table 7
    at: {operation: decrypt}
    tests:
      - order: {scheme: [bgw05_special, wat09]}
        each: &ends {n: [100, 100k]}
        published: [[2.60 ms, 6.37 ms], [15.36 ms, 23.05 ms]]
      - order: {scheme: [bgw05_general, wat09]}
        each: *ends
        published: [[2.13 ms, 6.37 ms], [2.46 ms, 23.05 ms]]
      - order: {scheme: [gw09_semistatic, wat09]}
        each: *ends
        published: [[2.82 ms, 6.37 ms], [16.56 ms, 23.05 ms]]

  # Table 9 at N = 10,000, so that |S| = 1,000 and A = B = 100.
  setup_counts:
    says: Setup takes the powers and pairings of Table 9.
    source: Table 9
    at: {operation: setup, n: 10k}
    tests:
      - value: {scheme: elgamal, curve: p256, metric: g1_powers}
        published: 10000
      - value: {metric: g1_powers}
        each: &four {scheme: [bgw05_special, bgw05_general, gw09_semistatic, wat09]}
        published: [19999, 299, 1, 7]
        if_higher: >-
          Table 9 does not count the choice of random points. Our authority makes each as a power.
      - value: {metric: g2_powers}
        each: *four
        published: [10000, 100, 1, 6]
        if_lower: Ours takes the curve's own generator of G2, which needs no power.
      - value: {metric: pairings}
        each: *four
        published: [1, 1, 2, 2]
        if_lower: >-
          Ours take one pairing, for the sender's base in GT. The BGW schemes take it in prepare.

  keygen_counts:
    says: A key takes one power with static security, and about one for each user otherwise.
    source: Table 9
    at: {operation: keygen, n: 10k}
    tests:
      - value: {metric: g1_powers}
        each: *four
        published: [1, 1, 10000, 10008]
      - value: {metric: g2_powers}
        each: *four
        published: [0, 0, 1, 2]

  encryption_counts:
    says: >-
      Encryption takes a product for each recipient. ElGamal also takes a power for each, the
      general scheme one for each row, and the others a fixed number.
    source: Table 9
    at: {operation: encrypt, n: 10k}
    tests:
      - value: {scheme: elgamal, curve: p256}
        each: {metric: [g1_powers, g1_products]}
        published: [1001, 1000]
      - value: {metric: g1_powers}
        each: *four
        published: [1, 100, 1, 6]
      - value: {metric: g2_powers}
        each: *four
        published: [1, 1, 1, 6]
      - value: {metric: g1_products}
        each: *four
        published: [1000, 1000, 1000, 1002]
        if_lower: &columns >-
          Our general scheme takes a row's recipients several at a time, from a prepared table, and
          counts one more product for each row.
        if_higher: *columns

  decryption_counts:
    says: >-
      Decryption takes two pairings, or nine in the adaptive scheme, and with a constant header a
      product for each recipient. ElGamal's takes two powers.
    source: Table 9
    at: {operation: decrypt, n: 10k}
    tests:
      - value: {metric: pairings}
        each: *four
        published: [2, 2, 2, 9]
        if_lower: Two of the adaptive scheme's nine pairings share an argument, and we merge them.
      # The general scheme's products depend on who is in the user's row.
      - value: {metric: g1_products}
        each: {scheme: [bgw05_special, gw09_semistatic, wat09]}
        published: 999
      - value: {scheme: elgamal, curve: p256}
        each: {metric: [g1_powers, g1_products]}
        published: [2, 1]
        if_lower: The algorithm in the paper's section 2 takes one power, as ours does.

  identity_based:
    says: Identity-based decryption is nearly quadratic in the recipients.
    source: Section 4, and the logs published with the code
    tests:
      - growth: {scheme: gw09_ibbe_semistatic, operation: decrypt, n: [1k, 10k]}
        published: 1.84  # 29 ms and 1.99 s
        if_lower: >-
          The paper's code expands a polynomial one root at a time. With a product tree and
          multi-scalar multiplication the same scheme is far from quadratic.

  tracing:
    says: With tracing, gksw09 decrypts in constant time, twice that of the general scheme.
    source: Section 4
    at: {operation: decrypt}
    tests:
      - growth: {scheme: gksw09, n: [1k, 1M], subset: 100%}
        published: 0
      - ratio: {scheme: [gksw09, bgw05_general], subset: [100%, 10%], n: 1M}
        published: 2

  risky_tracing:
    says: The risky scheme's header takes 384 B for any number of users.
    source: Section 4
    tests:
      - value: {scheme: zha20_risky, operation: header}
        each: {n: [100, 1k]}
        published: 384 B
