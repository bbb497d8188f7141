"""The contents of suites.yaml."""

from pathlib import Path

import yaml
from pydantic import BaseModel, TypeAdapter

PRIMITIVES = "primitives"


class Row(BaseModel, extra="forbid"):
    plus: list[str] = []
    rests_on: list[str] = []
    note: str = ""


class Suite(BaseModel, extra="forbid"):
    peer: str = ""
    curve: str
    params: dict[str, int] = {}
    note: str = ""
    rows: dict[str, Row]

    @property
    def settings(self) -> list[str]:
        return [f"{key}={value}" for key, value in self.params.items()]

    @property
    def our_operations(self) -> set[str]:
        return {name for operation, row in self.rows.items() for name in (operation, *row.plus)}


YARDSTICK_OPERATION = "g1_mul"
YARDSTICK = Suite(curve="bn254", rows={YARDSTICK_OPERATION: Row()})


def load_suites() -> dict[str, Suite]:
    text = Path(__file__).with_name("suites.yaml").read_text()
    return TypeAdapter(dict[str, Suite]).validate_python(yaml.safe_load(text))
