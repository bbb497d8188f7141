# @package _global_
description: >-
  A bookmaker sends live odds to the phones of the spectators who bet. Odds go stale, so judge by
  round_trip (encrypt plus decrypt), then by the bytes on air and by what a phone must
  store. A stadium seats 30,000 to 70,000, of whom a tenth to a half bet: the ranges of Chhatrapati
  et al. At the larger size, del07 shows the price of addressing bettors by name, and the GKSW
  schemes that of tracing; gksw09 cannot revoke, so it sends to everyone. The message is 32 bytes,
  about one line of odds.
scheme: [elgamal, bgw05_special, bgw05_general, gw09_semistatic, wat09]
n: [30k, 70k]
subset: [10%, 50%]
message_size: 32
cases:
  - {}  # the grid above
  # With half of the larger stadium, its usual rows send over the 20 KB, so it gets longer ones too.
  - {scheme: bgw05_general, options: {bgw05_general: {row_length: 500}}}
  - {scheme: [del07, gksw10], n: 70k}
  - {scheme: gksw09, n: 70k, subset: null}  # its family's default, 100%
# What a phone needs. The run ends with the scheme that serves it best.
max: {on_air: 20KB, receiver_storage: 5MB}
minimize: encrypt+decrypt
