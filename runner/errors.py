"""The errors that reach a user as one message, without a traceback."""


class PairbenchError(Exception):
    """A problem whose cause and fix can be stated. The command line exits with status 2."""

    def __init__(self, message: str, fix: str = "") -> None:
        super().__init__(message, fix)
        self.message = message
        self.fix = fix

    def __str__(self) -> str:
        return f"{self.message}\n  {self.fix}" if self.fix else self.message


class UsageError(PairbenchError):
    """A bad spec or bad arguments."""


class NotFound(UsageError):
    """A run, a scheme or a page that is not there."""


class PluginError(PairbenchError):
    """A card, a family or a plugin's source that cannot be used."""
