"""The conformance suite behind `check`. What is right for a family is in its `checks.py`."""

__all__ = ["cases", "digests", "suite"]
