"""`pairbench device NAME`: writes this machine's profile from the times of its primitives."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from runner.cli.arguments import VerbParser
from runner.cli.verbs import run
from runner.errors import UsageError
from runner.inputs.models import check_name
from runner.inputs.text import BadValue, fold
from runner.prediction import EXPERIMENT, measured_speeds, primitive_times
from runner.results import Row, RunInfo, at_usual_speed, open_results
from runner.spec.profiles.device import FIGURES
from runner.terminal import tell
from runner.units import format_time
from runner.writing import write_whole

_GUESSES = {"power": "5 W", "link": "100 Mbit/s", "link_power": "5 W"}
_HELP = {
    "memory": "what a receiver may use; default: all that the machine has",
    "power": "while it computes, such as 2.5W",
    "link": "the speed at which it receives, such as 20Mbit/s",
    "link_power": "while it receives",
}


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    output = Path("conf", "device", f"{options.name}.yaml")
    if output.exists() and not options.force:
        raise UsageError(f"{output} exists", "Choose another name, or add --force to replace it.")
    if options.run is None:
        curves = [f"curve={json.dumps(options.curve)}"] if options.curve else []
        keys = [f"+experiment={EXPERIMENT}", f"db={options.db}", f"profile={options.profile}"]
        if status := run.main([*keys, *curves]):
            return status
    with open_results(options.db) as results:
        measured = results.run(options.run)
        rows = at_usual_speed(results, primitive_times(results, measured.id))
    if not rows:
        raise UsageError(
            f"run {measured.id} of {options.db} timed no primitives",
            "Leave out --run, and they are measured now.",
        )
    try:
        write_whole(output, ("\n".join(_profile(options, measured, rows)) + "\n").encode())
    except OSError as error:
        raise UsageError(f"cannot write {output}: {error.strerror}") from error
    if guessed := [_flag(name) for name in _GUESSES if getattr(options, name) is None]:
        tell(f"note: {', '.join(guessed)} not given, so the file assumes them")
    print(f"Wrote {output}. Use it with device={options.name}.")
    return 0


def _flag(figure: str) -> str:
    return "--" + figure.replace("_", "-")


def _parse(arguments: list[str]) -> Namespace:
    parser = VerbParser(
        "device", "Time this machine's primitives, and write conf/device/NAME.yaml."
    )
    parser.add_argument("name", type=fold, metavar="NAME")
    parser.add_db()
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--curve", action="append", help="may be repeated; default: two common ones")
    which.add_argument("--run", type=int, metavar="ID", help="use this run, and measure nothing")
    parser.add_argument("--profile", default="standard", help="the effort; default: %(default)s")
    for name, text in _HELP.items():
        parser.add_argument(_flag(name), metavar="VALUE", help=text)
    parser.add_argument("--force", action="store_true", help="replace a file of that name")
    options = parser.parse_args(arguments)
    for name, check in [("name", check_name), *FIGURES.items()]:
        if (text := getattr(options, name)) is not None:
            try:
                check(text)
            except BadValue as bad:
                raise bad.at(name, text, "command line") from None
    return options


def _quoted(text: object) -> str:
    return json.dumps(str(text), ensure_ascii=False)


def _profile(options: Namespace, measured: RunInfo, rows: list[Row]) -> Iterator[str]:
    yield f"title: {_quoted(measured.machine)}"
    for name in FIGURES:
        value, origin = getattr(options, name), "source: given when the profile was written"
        if value is None and name == "memory" and measured.host.get("memory"):
            value, origin = f"{measured.host['memory']} B", "source: all that the machine has"
        elif value is None:
            value, origin = _GUESSES.get(name, "1 GiB"), "assumed: a placeholder"
        yield f"{name}: {{value: {_quoted(value)}, {origin}}}"
    yield "speeds:"
    source = f"measured on {measured.machine}, {measured.started_at:%Y-%m-%d}"
    for curve, primitives in measured_speeds(rows).items():
        yield f"  - source: {_quoted(source)}"
        yield from [f"    curve: {curve}"] if curve else []
        yield "    times:"
        for name, times in primitives.items():
            sized = ", ".join(f"{size}: {_time(times[size])}" for size in sorted(times))
            yield f"      {name}: " + (_time(times[1]) if list(times) == [1] else f"{{{sized}}}")


def _time(seconds: float) -> str:
    return format_time(seconds).replace("µ", "u")
