# @package _global_
description: >-
  A pay-TV operator has bought a pirate decoder and wants the name of a subscriber whose key is in it.
  The tracer can only feed it headers and see which ones it opens, so a trace costs hundreds of
  encryptions. Everyone is a recipient, since gksw09 cannot revoke. The decoder holds one leaked key
  or a coalition's three, and the audience grows as far as a trace stays within seconds. zha20 keeps
  16 times its published keys, or it would miss a third of the traitors, and can still miss.
  zha20_risky can catch only one user in n, so its row is the price of an attempt. Last, gksw10 meets
  three decoders that try to evade it, to show how many more queries they cost.
subset: 100%
message_size: 32
traitors: 3
options:
  zha20: {repeat: 16}
cases:
  - {scheme: [gksw09, gksw10, zha20], n: 100, traitors: [1, 3]}
  - {scheme: [gksw09, gksw10, zha20], n: 1k}
  - {scheme: [gksw09, gksw10], n: 10k}
  - {scheme: zha20_risky, n: 100}
  - {scheme: gksw10, n: 100, decoder: [unanimous, half_the_time, random_key]}
# The operator needs a name. The run ends with the scheme that finds it soonest.
require: [tracing]
minimize: trace
