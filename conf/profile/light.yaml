# For `pairbench reproduce`: few samples, but enough rounds for an interval between processes.
defaults: [quick]
rounds: 6
samples: 6  # in each round
budget: 5s  # for each operation. A case whose calls outlast it gets one round, which decides little.
