"""An import-linter contract: from outside a folder, only what its `__all__` lists is imported."""

import ast
from pathlib import Path
from typing import cast

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class PublicNames(Contract):
    folders = fields.SetField(subfield=fields.StringField())
    open = fields.SetField(subfield=fields.StringField())

    def check(self, graph: ImportGraph, verbose: bool, **_: object) -> ContractCheck:
        breaches = [
            f"{importer} imports {module}, which {folder} does not list in __all__"
            for pattern in cast(set[str], self.folders)
            for folder in graph.find_matching_modules(pattern)
            if folder not in cast(set[str], self.open)
            if (public := _public_names(folder)) is not None
            for module in graph.find_descendants(folder)
            if module.removeprefix(f"{folder}.").partition(".")[0] not in public
            for importer in graph.find_modules_that_directly_import(module)
            if not f"{importer}.".startswith(f"{folder}.")
        ]
        return ContractCheck(kept=not breaches, metadata={"breaches": sorted(breaches)})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for breach in check.metadata["breaches"]:
            output.print_error(breach)


def _public_names(module: str) -> list[str] | None:
    """None for a module that is no folder."""
    init = Path(*module.split("."), "__init__.py")
    if not init.exists():
        return None
    for node in ast.parse(init.read_text()).body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            return list(ast.literal_eval(node.value))
    return []
