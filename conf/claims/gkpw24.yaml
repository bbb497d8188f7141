title: Threshold encryption with silent setup
citation: Garg, Kolonelos, Policharla and Wang, Threshold Encryption with Silent Setup, CRYPTO 2024
machine: a 2019 MacBook Pro (2.4 GHz Core i9, 16 GB), on one thread, in Rust over arkworks
note: >-
  The paper's count of parties includes a dummy, so its 1024 is n=1023. As printed its scheme opens
  with too few shares; we measure a repaired one.

grid:
  - {scheme: ste, curve: bls12_381, n: [127, 1023], threshold: 50%}
  - {scheme: ste, curve: bls12_381, n: 31, threshold: 50%, options: {ste: {groups: swapped}}}
  - {scheme: tdh_elgamal, curve: bls12_381, n: 1023, threshold: 50%}

at: {curve: bls12_381, n: 1023, threshold: 50%}

conclusion:
  says: >-
    Silent setup is practical for a thousand parties: short ciphertexts, milliseconds to encrypt and
    to answer, and a fraction of a second to decrypt.
  rests_on: [ciphertext, shares, encryption, reconstruction]

claims:
  ciphertext:
    says: A ciphertext takes 768 B for any committee, or 528 B with the groups swapped.
    source: Section 7
    at: {scheme: ste, operation: header}
    tests:
      - value: {scheme: ste}
        each: {n: [127, 1023]}
        published: 768 B
      - value: {n: 31, groups: swapped}
        published: 528 B

  shares:
    says: >-
      A partial decryption is one power in G2, and takes under 1 ms and 96 B. With the groups
      swapped it is as short as ElGamal's.
    source: Section 7
    at: {operation: share}
    tests:
      - value: {scheme: ste, metric: g2_powers}
        published: 1
      - value: {scheme: ste}
        published: <1 ms
        if_higher: &machine A time depends on the machine, and this is not the paper's.
      - value: {scheme: ste, metric: size}
        published: 96 B
      - ratio: {scheme: [ste, tdh_elgamal], groups: [swapped, null], metric: size}
        published: 1

  encryption:
    says: Encryption takes under 7 ms.
    source: Section 7
    tests:
      - value: {scheme: ste, operation: encrypt}
        published: <7 ms
        if_higher: *machine

  swapped_groups:
    says: Swapping the groups would make encryption faster.
    source: Section 7
    tests:
      - order: {scheme: ste, operation: encrypt, groups: [swapped, null]}

  key_generation:
    says: A party's key generation is linear in the committee, and takes under 28 s for 1024.
    source: Section 7 and Table 1
    at: {scheme: ste, operation: keygen}
    tests:
      - growth: {n: [127, 1023]}
        published: 1  # as its text says; the times of Table 1 grow as n^1.8
      - value: {n: 1023}
        published: <28 s
        if_higher: *machine

  reconstruction:
    says: Decrypting from 512 shares takes at most 211 ms, and is slower than with ElGamal.
    source: Table 1 and section 7
    at: {operation: combine}
    tests:
      - value: {scheme: ste}
        published: <=211 ms
        if_higher: *machine
      - order: {scheme: [tdh_elgamal, ste]}

  reconstruction_growth:
    says: Decrypting grows less than linearly with the committee, at the rate of Table 1.
    source: Table 1 and section 7
    tests:
      - growth: {scheme: ste, operation: combine, n: [127, 1023]}
        published: 0.74  # 45.5 ms and 211 ms
        within: 0.13  # halfway to linear
        if_lower: >-
          Ours grows more slowly still. Its pairings cost the same for any committee, and the cost
          of a multi-scalar multiplication for each term falls as it grows.

  price:
    says: A ciphertext is twelve times as long as ElGamal's.
    source: Section 7
    tests:
      - ratio: {scheme: [ste, tdh_elgamal], operation: header}
        published: 12
        if_higher: >-
          Twelve implies 64 B for ElGamal, and the paper's introduction says eight. On this curve a
          hybrid ElGamal header is one point of 48 B.
