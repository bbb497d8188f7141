title: Threshold encryption in Thetacrypt
citation: Senn, Exploring Threshold Cryptosystems, master's thesis, University of Bern 2023
machine: >-
  a university machine that is not described, and DigitalOcean virtual machines (1 core at about
  2 GHz, 2 GB), in Rust over MIRACL Core
note: >-
  The thesis runs real servers over a gossip network. Our committee is simulated, without jitter.
  As in the thesis, each cipher runs on its fastest curve, although bn254 is the weaker one.

grid:
  - &thesis
    scheme: sg02
    curve: [ed25519, bn254, bls12_381]
    n: 100
    threshold: 1/3
    options: {sg02: {bind: header}}
  - {<<: *thesis, curve: ed25519, n: 1000}
  - {<<: *thesis, curve: ed25519, message_size: 1MiB, network: regional}
  - {<<: *thesis, curve: ed25519, message_size: 256, network: [regional, global]}
  - &pairing {<<: *thesis, scheme: bz03, curve: bn254, options: {bz03: {bind: header}}}
  - {<<: *pairing, message_size: 1MiB, network: regional}
  - {<<: *pairing, message_size: 256, network: [regional, global]}

at: {n: 100, threshold: 1/3, bind: header}

conclusion:
  says: >-
    sg02 is the better of the two ciphers, since every member must check each share that it uses.
  rests_on: [share_checks, latency]

claims:
  curves:
    says: Ed25519 is the fastest curve, then BN254, then BLS12-381.
    source: Section 4.1.1
    tests:
      - order: {scheme: sg02, operation: verify_share, curve: [ed25519, bn254]}
        if_differs: >-
          The thesis has one library for all three curves. Ours come from two, so this order also
          compares dalek with mcl.
      - order: {scheme: sg02, operation: verify_share, curve: [bn254, bls12_381]}

  ciphertext_checks:
    says: Checking a ciphertext costs bz03 about three times what it costs sg02.
    source: Section 4.1.3
    tests:
      - ratio: {scheme: [bz03, sg02], curve: [bn254, ed25519], operation: verify_ciphertext}
        published: 3
        if_higher: &libraries >-
          The thesis has one library for both curves. Ours come from two, so this also compares mcl
          with dalek.

  partial_decryption:
    says: On one curve bz03 makes a share faster than sg02, and either takes under a millisecond.
    source: Section 4.1.4
    at: {operation: share}
    tests:
      - order: {scheme: [bz03, sg02], curve: bn254}
      - value: {operation: share}
        each: {scheme: [sg02, bz03], curve: [ed25519, bn254]}
        published: <1 ms
        if_higher: A time depends on the machine, and this is not the thesis's.

  faster_curve:
    says: Ed25519 more than makes up for that, so that sg02 makes a share faster than bz03 can.
    source: Section 4.1.4
    tests:
      - order: {scheme: [sg02, bz03], curve: [ed25519, bn254], operation: share}
        if_differs: *libraries

  share_checks:
    says: Checking a share costs bz03 four times what it costs sg02.
    source: Section 4.1.4
    tests:
      - ratio: {scheme: [bz03, sg02], curve: [bn254, ed25519], operation: verify_share}
        published: 4  # 68 ms and 17 ms, for 34 shares
        if_higher: *libraries
        if_lower: >-
          Our bz03 has its shares in G1, where Thetacrypt's are in G2, and checks one with a single
          multi-pairing that uses stored lines.

  combining:
    says: Combining is linear in the threshold.
    source: Section 4.1.4
    at: {operation: combine}
    tests:
      - growth: {scheme: sg02, curve: ed25519, n: [100, 1000]}
        published: 1
        if_lower: >-
          Ours is one multi-scalar multiplication, whose cost for each share falls as it grows.
        if_higher: The Lagrange weights take a quadratic number of products.

  combining_alike:
    says: Combining costs both ciphers the same.
    source: Section 4.1.4
    untested: >-
      Both of our ciphers combine with one routine in one group, so a test would compare that
      routine with itself.

  dealer_memory:
    says: The dealer's memory is quadratic in the members.
    source: Section 4.1.2
    tests:
      - growth: {scheme: sg02, curve: ed25519, operation: setup, metric: memory, n: [100, 1000]}
        published: 2
        if_lower: >-
          Thetacrypt copied all verification keys into each member's key, which the thesis notes as
          easy to mend. We keep them once.

  latency:
    says: In a committee of 100, a server answers about twice as fast with sg02.
    source: Section 4.8
    at: {operation: request, metric: latency_server, message_size: 1MiB}
    tests:
      - ratio: {scheme: [bz03, sg02], curve: [bn254, ed25519], network: regional}
        published: 2

  regions:
    says: Spreading the servers over the world leaves their median latency as it was.
    source: Sections 4.8 and 4.9, Figures 4.11 and 4.12
    # One of the thesis's short messages. With a long one, the client's link delays the requests so
    # much that the shares are waiting on any network.
    at: {operation: request, metric: latency_server, message_size: 256}
    tests:
      - ratio: {network: [global, regional]}
        each: {scheme: [sg02, bz03], curve: [ed25519, bn254]}
        published: 1
        if_higher: >-
          A server waits for shares from other cities. The thesis's servers took far longer over
          their own work, which can hide that wait. Most of our global round trips are assumed.
