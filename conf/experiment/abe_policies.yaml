# @package _global_
description: >-
  What does the shape of a policy cost? Every key holds the same twelve attributes. An OR lets a
  member read one row and an AND makes it read all, a threshold adds exponentiations, and a policy
  that a scheme cannot express is skipped with the reason.
scheme: abe
attributes: 12
policy:
  - and
  - or
  - majority
  # Any one of three teams
  - (a1 and a2 and a3 and a4) or (a5 and a6 and a7 and a8) or (a9 and a10 and a11 and a12)
  # Nested gates, and an attribute that occurs twice
  - 2 of (doctor, on_call, "R&D") and (Zürich or (Genève and doctor))
message_size: 128
n: 4  # the suspects of a trace, and the holders who remain after a revocation
