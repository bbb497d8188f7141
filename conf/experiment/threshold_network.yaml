# @package _global_
description: >-
  A client in Frankfurt asks 7, 22 or 100 servers to decrypt, first within one data centre and then
  across nine, as in Senn's thesis. The schemes are the two of its final comparison, each on its
  fastest curve of 128 bits for checking shares one by one. Any f+1 of 3f+1 shares suffice. A key
  and a 1 MiB payload show when distance decides and when the client's link does. Last, f of 22
  servers stay silent or send bad shares.
n: [7, 22, 100]
threshold: 1/3
network: [regional, global]
message_size: [32, 1MiB]
cases:
  - {scheme: sg02, curve: ed25519}
  - {scheme: bz03, curve: bls12_381}
  - {scheme: sg02, curve: ed25519, n: 22, network: global, message_size: 32,
     faulty: 7, fault: [silent, bad_shares]}
  - {scheme: bz03, curve: bls12_381, n: 22, network: global, message_size: 32,
     faulty: 7, fault: [silent, bad_shares]}
