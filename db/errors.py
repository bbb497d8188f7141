class StoreError(Exception):
    """A results file that cannot be read or written. The message names the file and the fix."""


class MalformedError(StoreError):
    """Stored data of a shape that pairbench never writes. It says what, but not in which file."""
