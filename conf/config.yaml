# What every spec starts from. Parameters such as n take their defaults from their family.
defaults:
  - _self_
  - profile: standard
  - executor: ray
  - experiment: null

seed: 1
key_loading: false
limits:
  timeout: 1h
arithmetic: auto
db: results.sqlite
resume: false
dry_run: false
