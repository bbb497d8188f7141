# @package _global_
description: >-
  A fleet of sensors shares one key, and a server replaces it whenever one is added or retired. The
  schemes differ in who pays: the server and the network, with a unicast for each member, or the
  member, with pairings and stored points. Attribute-based schemes need only one broadcast, whatever
  the group, but most of them cannot remove anyone. They run as in Prantl et al. (2022), with as
  many attributes as members. A member's time and energy are predicted for two devices.
message_size: 128
device: [esp32, set_top_box]
cases:
  - {scheme: [group, "group:bgw05_special"], n: [10, 50, 500]}
  - {scheme: ["group:lrzw09", "group:zlml18", "group:yu19", "group:fabeo"], n: 10, attributes: 10}
# A retired sensor must be shut out, at little cost to the others' batteries and to the network.
require: [forward_secrecy, backward_secrecy]
max: {leave.unicast_messages: 100}
minimize: receive_leave.energy
