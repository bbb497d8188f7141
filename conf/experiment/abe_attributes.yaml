# @package _global_
description: >-
  A central instance sends 128 bytes to the sensors that hold all of 1 to 50 attributes, as in the
  benchmark of Prantl et al. Most schemes pay one to four pairings for each attribute, while FAME
  and FABEO decrypt with six and three in all. Time and energy on the sensor are predicted for an
  ESP32. The primitives are measured too, and on bn254 are a yardstick for this machine.
scheme: abe
attributes: [1, 10, 25, 50]
policy: and
message_size: 128
n: 4  # the suspects of a trace, and the holders who remain after a revocation
device: esp32
cases:
  - {}  # the grid above
  - {scheme: primitives, curve: [bls12_381, bn254]}
