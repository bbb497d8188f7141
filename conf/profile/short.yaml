# For a first run of a wide grid: six rounds, but one for a case whose calls together take longer.
defaults: [light]
budget: 0.6s  # for each operation, split among the rounds
