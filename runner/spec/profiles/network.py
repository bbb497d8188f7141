"""A network profile: sites, the round trips between them, and the speed of every link."""

from pathlib import Path
from typing import Any, Self

from pydantic import Field, model_validator

from runner.inputs.models import BadField, Listed, Model, Name, field_at, read_model
from runner.inputs.quantities import parse_link_speed, parse_seconds
from runner.inputs.text import BadValue, choose

MAX_SITES = 200

_ASSUMED = "~"


class Network(Model):
    title: str = ""
    round_trip: dict[Name, Any]  # for each site, a row of the matrix or entries by site
    placement: Listed[Name] = Field(default_factory=list)
    client: Name | None = None
    bandwidth: str = "1 Gbit/s"

    _plain: dict[str, Any]

    @model_validator(mode="after")
    def _resolve(self) -> Self:
        sites = list(self.round_trip)
        with field_at("round_trip"):
            matrix = _matrix(self.round_trip)
        placement = []
        for index, site in enumerate(self.placement or sites):
            with field_at("placement", index):
                placement.append(_site(site, sites))
        with field_at("client"):
            client = _site(self.client or sites[0], sites)
        with field_at("bandwidth"):
            bandwidth = bytes_a_second(self.bandwidth)
        self._plain = {
            "sites": sites,
            "round_trip": matrix,
            "placement": placement,
            "client": client,
            "bandwidth": bandwidth,
        }
        return self


def read(path: Path) -> dict[str, Any]:
    """Seconds and bytes a second, with sites given by their position in `sites`."""
    return read_model(Network, path)._plain


def _site(name: str, sites: list[str]) -> int:
    return sites.index(choose(name, sites, "a site of round_trip"))


def _matrix(rows: dict[str, Any]) -> list[list[float]]:
    sites = list(rows)
    if not sites:
        raise BadValue("has no site", "Write one line a site, such as `berlin: [1ms]`.")
    if len(sites) > MAX_SITES:
        raise BadValue(f"has more than {MAX_SITES} sites", "Let several nodes share a site.")
    given: dict[tuple[int, int], float] = {}
    for here, (site, row) in enumerate(rows.items()):
        with field_at(site):
            for key, there, text in _entries(row, sites):
                with field_at(key):
                    given[here, there] = seconds = _seconds(text)
                    if given.setdefault((there, here), seconds) != seconds:
                        problem = f"differs from the round trip from {sites[there]} to {site}"
                        raise BadValue(problem, "Give both the same time.")
    for here, site in enumerate(sites):
        for there, other in enumerate(sites):
            if (here, there) not in given:
                raise BadField([site], f"has no round trip to {other}", f"Add `{other}: 20ms`.")
    return [[given[here, there] for there in range(len(sites))] for here in range(len(sites))]


def _entries(row: object, sites: list[str]) -> list[tuple[str | int, int, object]]:
    """Each entry's key in the row, the site that it leads to, and its text."""
    if isinstance(row, dict):
        entries: list[tuple[str | int, int, object]] = []
        for name, text in row.items():
            with field_at(name):
                entries.append((name, _site(name, sites), text))
        return entries
    if not isinstance(row, list) or len(row) != len(sites):
        fix = f"List one for each of {', '.join(sites)}, or write `{{{sites[0]}: 20ms}}`."
        raise BadValue(f"is not a list of {len(sites)} round trips", fix)
    return [(index, index, text) for index, text in enumerate(row)]


def _seconds(text: object) -> float:
    if not isinstance(text, str):
        raise BadValue("must be one time", "Write it as 20ms.")
    bare = text.removeprefix(_ASSUMED).strip()
    seconds = parse_seconds(bare, allow_zero=True)
    # Such tables are usually in milliseconds, while a bare number means seconds in a spec.
    if seconds and not bare[-1].isalpha():
        raise BadValue("has no unit", f"Write {bare}ms for milliseconds.")
    return seconds


def bytes_a_second(text: str) -> float:
    return parse_link_speed(text.removeprefix(_ASSUMED))
