"""Where the files of a config group are found: --config-dir, ./conf, then the built-in conf/."""

from collections.abc import Sequence
from pathlib import Path

from runner.inputs.text import BadValue, Text, choose
from runner.inputs.yaml_file import SUFFIXES
from runner.paths import BUILTIN_CONF


class ConfFolders:
    def __init__(self, cwd: Path, config_dirs: Sequence[Path] = ()) -> None:
        self._cwd = cwd
        self.config_dirs = list(config_dirs)
        self._folders = [*config_dirs, cwd / "conf", BUILTIN_CONF]

    def options(self, group: str) -> dict[str, Path]:
        """The group's files by name. An earlier folder's file hides a later one's."""
        found: dict[str, Path] = {}
        for folder in self._folders:
            found = _yaml_files(folder / group) | found
        return dict(sorted(found.items()))

    def find(self, group: str, name: Text, named_in: Path | None = None) -> Path:
        """The file that `name` means on the command line, or in the file `named_in`."""
        base = named_in.parent if named_in else self._cwd
        path = base / expand_home(name)
        has_suffix = path.suffix.lower() in SUFFIXES
        if group == "experiment" and ("/" in name or has_suffix) and is_file(path):
            return path.resolve()
        options = self.options(group)
        if named_in and group == "experiment":
            options |= _yaml_files(base)
        # A file that extends its own name means the one that it hides.
        for hider in [key for key, file in options.items() if file == named_in]:
            hidden = (_yaml_files(folder / group).get(hider) for folder in self._folders)
            options[hider] = next((p for p in hidden if p and p != named_in), options[hider])
        try:
            if group == "experiment" and "/" in name:
                raise BadValue("is not a file", "Check the path, or name a listed experiment.")
            stem = name.rpartition(".")[0] if has_suffix else name
            return options[choose(stem, options, f"a known {group}")]
        except BadValue as bad:
            raise bad.at(group, name, name.origin) from None


def expand_home(text: str) -> Path:
    """`~name` stays as it is when there is no such user."""
    try:
        return Path(text).expanduser()
    except RuntimeError:
        return Path(text)


def is_file(path: Path) -> bool:
    """False as well for text that cannot be a path."""
    try:
        return path.is_file()
    except OSError:
        return False


def _yaml_files(folder: Path) -> dict[str, Path]:
    paths = sorted(folder.glob("[!.]*"), reverse=True)
    return {p.stem: p.resolve() for p in paths if p.suffix.lower() in SUFFIXES and p.is_file()}
