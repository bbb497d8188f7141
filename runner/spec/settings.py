"""The keys of a spec that take one value."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from runner.errors import UsageError
from runner.inputs.quantities import parse_bytes, parse_count, parse_flag, parse_seconds
from runner.inputs.text import BadValue, choose, quotation
from runner.jobs import Effort
from runner.spec.address import ADDRESS, address_in_use, parse_address
from runner.spec.folders import expand_home
from runner.spec.interpolation import resolve
from runner.spec.keys import Entries, single

T = TypeVar("T")

MAX_ROUNDS = 1000
MAX_SAMPLES = 100_000
FROM_FILE = "profile/"  # begins the keys of a profile's file, which a spec's `profile.KEY` beats


def _count_up_to(most: int, text: str) -> int:
    if (count := parse_count(text)) > most:
        raise BadValue("is too large", f"Use at most {most:,}.")
    return count


EFFORT_KEYS: dict[str, Callable[[str], Any]] = {
    "rounds": partial(_count_up_to, MAX_ROUNDS),
    "warm_up": partial(parse_seconds, allow_zero=True),
    "shortest_sample": parse_seconds,
    "samples": partial(_count_up_to, MAX_SAMPLES),
    "budget": parse_seconds,
    "exclusive": parse_flag,
}
_LEAST_MEMORY = 2**20
_LONGEST_TIMEOUT = 20 * 24 * 3600  # waits are counted in milliseconds, in 32 bits


@dataclass(frozen=True)
class JobSettings:
    effort: Effort
    seed: int
    key_loading: bool
    timeout: float
    memory_limit: int | None


@dataclass(frozen=True)
class RunSettings:
    """What all the specs of a multirun must agree on."""

    db: str
    executor: str
    workers: int | None
    resume: bool
    dry_run: bool
    address: str | None = None
    arithmetic: str = "auto"


def job_settings(entries: Entries) -> JobSettings:
    return JobSettings(
        effort=_effort(entries),
        seed=_required(entries, "seed", partial(parse_count, allow_zero=True)),
        key_loading=_required(entries, "key_loading", parse_flag),
        timeout=_required(entries, "limits.timeout", _timeout),
        memory_limit=optional(entries, "limits.memory", _memory),
    )


def run_settings(entries: Entries) -> RunSettings:
    executor = _required(entries, "executor", _executor)
    address = optional(entries, ADDRESS, parse_address)
    return RunSettings(
        db=_required(entries, "db", _path),
        executor=executor,
        address=address and address_in_use(address, executor, entries),
        arithmetic=_required(entries, "arithmetic", _arithmetic),
        workers=optional(entries, "workers", parse_count),
        resume=_required(entries, "resume", parse_flag),
        dry_run=_required(entries, "dry_run", parse_flag),
    )


def optional(entries: Entries, key: str, parse: Callable[[str], T]) -> T | None:
    if key not in entries or (entry := resolve(key, entries)).value is None:
        return None
    text = single(key, entry)
    try:
        return parse(text)
    except BadValue as bad:
        raise bad.at(key, text, entry.origin) from None


def _required(entries: Entries, key: str, parse: Callable[[str], T]) -> T:
    value = optional(entries, key, parse)
    if value is None:
        raise UsageError(f"{key} has no value", "Set it in the experiment or the executor's file.")
    return value


def _effort(entries: Entries) -> Effort:
    name = str(entries["profile"].value)
    in_file = {
        f"profile.{k}": entries[FROM_FILE + k] for k in EFFORT_KEYS if FROM_FILE + k in entries
    }
    both = in_file | entries
    values = {key: optional(both, f"profile.{key}", read) for key, read in EFFORT_KEYS.items()}
    values["exclusive"] = bool(values["exclusive"])
    given: dict[str, Any] = {key: value for key, value in values.items() if value is not None}
    if missing := [key for key in values if key not in given]:
        raise UsageError(
            f"the profile {name} lacks {', '.join(missing)}",
            "Add them, or start its file with `defaults: [standard]`.",
        )
    # A changed profile must not pass for the one whose name it has.
    changes = (f"{key}={given[key]}".lower() for key in given if f"profile.{key}" in entries)
    return Effort(name="+".join([name, *changes]), **given)


def _timeout(text: str) -> float:
    if (seconds := parse_seconds(text)) > _LONGEST_TIMEOUT:
        raise BadValue("is too long", f"Use at most {_LONGEST_TIMEOUT // 3600}h.")
    return seconds


def _memory(text: str) -> int:
    if (size := parse_bytes(text)) < _LEAST_MEMORY:
        raise BadValue(f"is only {size} bytes", "Give it a unit, as in 4GiB.")
    return size


def _path(text: str) -> str:
    if not text.strip():
        raise BadValue("has no value", "Name a file, such as results.sqlite.")
    if text.endswith("/"):
        raise BadValue("is a folder", f"Name a file, such as {quotation(text)}results.sqlite.")
    return str(expand_home(text)) if text.startswith("~") else str(text)


def _executor(text: str) -> str:
    return choose(text, ("ray", "local"), "an executor")


def _arithmetic(text: str) -> str:
    return choose(text, ("auto", "portable", "avx512", "ifma"), "a level of arithmetic")
