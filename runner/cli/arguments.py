"""Flags that verbs share, and argument errors in the form of every other error."""

import argparse
from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar

from runner.errors import UsageError
from runner.inputs.text import BadValue, fold, nearest, quotation

T = TypeVar("T")


def read_flag(flag: str, parse: Callable[[str], T]) -> Callable[[str], T]:
    """A `type` for argparse, from one of the parsers that specs use."""

    def read(text: str) -> T:
        try:
            return parse(text)
        except BadValue as bad:
            raise UsageError(f"{flag} {quotation(text)} {bad.problem}", bad.fix) from None

    return read


class VerbParser(argparse.ArgumentParser):
    def __init__(self, verb: str, description: str) -> None:
        super().__init__(
            prog=f"pairbench {verb}".strip(), description=description, allow_abbrev=False
        )

    def error(self, message: str) -> NoReturn:
        raise UsageError(message, f"See `{self.prog} --help`.")

    def parse_args(self, args: Sequence[str] | None = None, namespace: Any = None) -> Any:  # type: ignore[override]
        """Names may stand before, between and after the flags."""
        options, unknown = self.parse_known_intermixed_args(args, namespace)
        if unknown:
            raise UsageError(
                f"{quotation(unknown[0])} is not an argument of {self.prog}", self._fix(unknown[0])
            )
        return options

    def _fix(self, argument: str) -> str:
        flags = {fold(flag).lstrip("_"): flag for flag in self._option_string_actions}
        name, _, value = argument.partition("=")
        if value and (flag := flags.get(fold(name))):
            return f"Write {flag} {quotation(value)}."
        if argument.startswith("-"):
            return nearest(name, flags.values())
        return f"See `{self.prog} --help`."

    def add_db(self) -> None:
        self.add_argument(
            "--db", default="results.sqlite", metavar="FILE", help="default: %(default)s"
        )

    def add_format(self, *formats: str) -> None:
        """The first of `formats` is the default."""
        self.add_argument(
            "--format",
            type=str.lower,
            choices=formats,
            default=formats[0],
            help="default: %(default)s",
        )

    def add_language(self) -> None:
        spellings = {"cpp": "c++", "cxx": "c++", "py": "python"}
        self.add_argument(
            "--language",
            type=lambda text: spellings.get(text.lower(), text.lower()),
            choices=("c++", "python"),
            default="c++",
            help="default: %(default)s",
        )
