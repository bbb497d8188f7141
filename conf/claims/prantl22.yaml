title: Attribute-based and group encryption
citation: >-
  Prantl, Zeck, Iffländer, Beierlieb, Dmitrienko, Krupitzer and Kounev, Towards a Cryptography
  Benchmark: A View on Attribute Based Encryption Schemes, 2022
machine: an ESP32 for the members, and a Lenovo B50-50 (2 GHz Core i3, 4 GB) for the authority
note: >-
  The paper prints plots, and states only growth and ranks. It ran the original schemes, of which
  ours are reconstructions or stand-ins, so a difference need not be the paper's fault.

grid:
  - scheme: [lrzw09, zlml18, yu19]
    curve: bn254
    attributes: [10, 50]
    policy: and
    message_size: 128
    n: 2  # no claim is about tracing or revoking, so they are kept short
  - scheme: ['group:lrzw09', 'group:zlml18', 'group:yu19']
    curve: bn254
    attributes: 1
    n: [10, 50]
  - {scheme: [boneh_thin, boneh_fat, nishat], curve: bn254, n: [10, 50]}

at: {curve: bn254, attributes: 50, message_size: 128}

conclusion:
  says: >-
    An attribute-based scheme gives a group its key in one broadcast, and at a cost to each member
    that does not grow with the group. A thin client gets the second only through unicasts.
  rests_on: [group_keys, thin_clients, broadcasts]

claims:
  linear:
    says: Decryption, secret keys and ciphertexts all grow linearly with the attributes.
    source: Section IV-B, Figures 2 to 4
    tests:
      - growth: {operation: decrypt, attributes: [10, 50]}
        each: &schemes {scheme: [lrzw09, zlml18, yu19]}
        published: 1
      - growth: {operation: secret_key, attributes: [10, 50]}
        each: *schemes
        published: 1
      - growth: {operation: ciphertext, attributes: [10, 50]}
        each: *schemes
        published: 1

  decryption_order:
    says: lrzw09 decrypts fastest, then zlml18, then yu19.
    source: Section IV-B, Figure 2
    tests:
      - order: {operation: decrypt, scheme: [lrzw09, zlml18, yu19]}
        if_differs: >-
          For each attribute, our lrzw09 takes four pairings, zlml18 two and yu19 one. The paper
          gives no algebra that would explain its opposite order.

  size_order:
    says: yu19 has the smallest keys and ciphertexts, then zlml18, then lrzw09.
    source: Section IV-B, Figures 3 and 4
    tests:
      - order: {operation: secret_key, scheme: [yu19, zlml18, lrzw09]}
      - order: {operation: ciphertext, scheme: [yu19, zlml18]}
      - order: {operation: ciphertext, scheme: [zlml18, lrzw09]}
        if_differs: >-
          That order holds where all elements have one size, as on a symmetric pairing. On bn254 an
          element of GT is twelve of G1, and only lrzw09 sends none for each attribute.

  authority_order:
    says: The authority makes keys and encrypts fastest with yu19, then zlml18, then lrzw09.
    source: Section IV-C, Figures 5 and 6
    tests:
      - order: {operation: setup_and_keygen, scheme: [yu19, zlml18, lrzw09]}
      - order: {operation: encrypt, scheme: [yu19, zlml18]}
      - order: {operation: encrypt, scheme: [zlml18, lrzw09]}
        if_differs: >-
          For each attribute our zlml18 takes powers in GT, which on bn254 cost several of those in
          G1. lrzw09 takes none there.

  deployment:
    says: Making keys for as many members as attributes takes time linear in the attributes.
    source: Section IV-C, Figure 5
    tests:
      - growth: {operation: setup_and_keygen, attributes: [10, 50]}
        each: *schemes
        published: 1
        if_higher: >-
          Each key has a part for every attribute, so as many keys as attributes take quadratic
          time. One key's time is linear.

  group_keys:
    says: With each attribute-based scheme, a member's time and key do not grow with the group.
    source: Sections VI-B and VIII
    at: {attributes: 1}
    tests:
      - growth: {operation: receive_create, n: [10, 50]}
        each: &adapted {scheme: ['group:lrzw09', 'group:zlml18', 'group:yu19']}
        published: 0
      - growth: {operation: secret_key, n: [10, 50]}
        each: *adapted
        published: 0

  thin_clients:
    says: A thin client's time does not grow with the group either.
    source: Section VI-B, Figure 7
    tests:
      - growth: {scheme: boneh_thin, operation: receive_create, n: [10, 50]}
        published: 0

  broadcasts:
    says: One broadcast serves an attribute-based group, while each thin client needs a unicast.
    source: Sections VI-A and VIII
    untested: >-
      We wrote both to send the messages that the paper describes, so counting those would only
      check our own code.

  boneh_storage:
    says: A member's key grows linearly with the group, in both of Boneh's variants.
    source: Section VI-B, Figure 8
    at: {operation: secret_key}
    tests:
      - growth: {scheme: boneh_fat, n: [10, 50]}
        published: 1
      - growth: {scheme: boneh_thin, n: [10, 50]}
        published: 1
        if_lower: >-
          The paper's thin client stores what the fat one does. Ours keeps only the two points that
          it uses.

  nishat_storage:
    says: With Nishat's scheme, a member's key does not grow with the group.
    source: Section VI-B, Figure 8
    tests:
      - growth: {scheme: nishat, operation: secret_key, n: [10, 50]}
        published: 0

  microcontroller:
    says: An ESP32 decrypts in about 1.5 s with one attribute, and in over 50 s with fifty.
    source: Sections IV-B and VI-B
    untested: >-
      It takes an ESP32. Our profile of one is scaled to the paper's own time, so a prediction from
      it would prove nothing.
