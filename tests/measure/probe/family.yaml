title: Known costs
operations:
  spin_10us: []
  spin_1ms: []
  spin_200ms: []
  empty: []
  chain: []
  double_chain: []
  slow_outside: []
  sleep: []
  buffer: []
  aligned_buffer: []
  distinct: []
