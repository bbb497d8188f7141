"""The papers' claims, which are data, and the verdicts that stored rows give on them."""
