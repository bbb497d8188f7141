"""Flags that verbs share, and argument errors in the form of every other error."""

import argparse
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from typing import NoReturn, TypeVar

from runner.errors import UsageError
from runner.inputs.text import BadValue, fold, nearest, quotation

T = TypeVar("T")


def read_flag(flag: str, parse: Callable[[str], T]) -> Callable[[str], T]:
    """A `type` for argparse, from one of the parsers that specs use. A name has no `flag`."""

    def read(text: str) -> T:
        try:
            return parse(text)
        except BadValue as bad:
            raise UsageError(f"{flag} {quotation(text)} {bad.problem}".lstrip(), bad.fix) from None

    return read


class VerbParser(argparse.ArgumentParser):
    def __init__(self, verb: str, description: str) -> None:
        super().__init__(
            prog=f"pairbench {verb}".strip(), description=description, allow_abbrev=False
        )

    def error(self, message: str) -> NoReturn:
        raise UsageError(message, f"See `{self.prog} --help`.")

    def parse_args(  # type: ignore[override]
        self, args: Sequence[str] | None = None, namespace: None = None
    ) -> argparse.Namespace:
        """Names may stand before, between and after the flags."""
        options, unknown = self.parse_known_intermixed_args(args, namespace)
        if unknown:
            raise self._unknown(unknown[0])
        return options

    def parse_with_keys(self, arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
        """The flags, and what is left for a spec to read."""
        options, rest = self.parse_known_args(arguments)
        for name in (argument.partition("=")[0] for argument in rest if argument.startswith("--")):
            if get_close_matches(name.lower(), self._option_string_actions, cutoff=0.85):
                raise self._unknown(name)
        return options, rest

    def _unknown(self, argument: str) -> UsageError:
        message = f"{quotation(argument)} is not an argument of {self.prog}"
        return UsageError(message, self._fix(argument))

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


def not_a_verb(word: str, verbs: Iterable[str]) -> UsageError:
    """For a first argument that is neither a verb nor a key of a run."""
    if word.lower().endswith((".yaml", ".yml")):
        fix = f"To run that file, write +experiment={quotation(word)}."
    elif fold(word) in ("run", "help"):
        fix = "A run needs no verb, and `pairbench --help` shows its keys."
    else:
        fix = nearest(word, verbs)
    return UsageError(f"{quotation(word)} is neither a verb nor key=value", fix)
