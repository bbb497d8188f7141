# @package _global_
description: >-
  What does doing without a dealer cost? Each member of a silent committee makes its own key and a
  hint of n points, anyone checks the hints and adds them up, and a ciphertext picks its own
  threshold. bz03 is a dealer's scheme on the same curve. The variants of ste follow at one size.
threshold: 50%
message_size: 32
cases:
  - {scheme: [ste, bz03], n: [31, 255]}
  - {scheme: [ste_cca, ste_forward], n: 31}
  - {scheme: ste, n: 31, options: {ste: {groups: swapped}}}
  # Half of a few among many registered users
  - {scheme: [ste_broadcast, ste_flexible], n: 31, subset: 8, threshold: 4}
