# @package _global_
description: >-
  A cloud gaming service sends one stream's key to all who play or watch that game. A player waits
  for both ends, so judge by round_trip (encrypt plus decrypt) and by the header. A million users is
  the size that Chhatrapati et al. give for the largest such service, and a tenth of them receive,
  as in their tables. del07, the lightest identity-based scheme, shows the price of addressing
  players by name, and the GKSW schemes that of tracing; gksw09 cannot revoke, so it sends to
  everyone. The message is the 32-byte key.
scheme: [elgamal, bgw05_special, bgw05_general, gw09_semistatic, wat09, del07, gksw10]
n: 1M
subset: 10%
message_size: 32
cases:
  - {}  # the grid above
  # Its usual rows of 1,000 send just over the 100 KB, so it gets longer ones too.
  - {scheme: bgw05_general, options: {bgw05_general: {row_length: 2000}}}
  - {scheme: gksw09, subset: null}  # its family's default, 100%
# What a player needs, on a phone or in a browser. The run ends with the scheme that serves it best.
max: {on_air: 100KB, receiver_storage: 10MB}
minimize: encrypt+decrypt
