"""The results file. Only this package knows its tables, and only it speaks SQL."""

__all__ = ["digests", "errors", "files", "merging", "reading", "sampling", "writing"]
