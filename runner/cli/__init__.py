"""The command line."""

__all__ = ["arguments", "main"]
