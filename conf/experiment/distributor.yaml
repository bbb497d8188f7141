# @package _global_
description: >-
  One person with a weak device, such as a manager with a phone, runs the whole system and sends to
  a tenth of the group. Judge by the sender's own work: setup, keygen (paid for each member), prepare
  and encrypt. The group grows from 1,000 to 100,000, the limit that Chhatrapati et al. set, through
  the 10,000 at which they find that tracing schemes overtake ElGamal. The schemes are those that
  they weigh for this case, and del07, whose setup grows with the recipients and not with the group;
  gksw09 cannot revoke, so it sends to everyone. The message is a 32-byte key.
scheme: [elgamal, bgw05_special, bgw05_general, gw09_semistatic, del07, gksw10]
n: [1k, 10k, 100k]
subset: 10%
message_size: 32
cases:
  - {}  # the grid above
  - {scheme: gksw09, subset: null}  # its family's default, 100%
# All of the sender's work up to its first message, at no great cost to those who receive.
max: {decrypt: 100ms, on_air: 100KB, receiver_storage: 5MB}
minimize: setup+n*keygen+prepare+encrypt
