"""The entry point: picks a verb or a run, and turns errors into exit codes."""

import errno
import io
import sys
from importlib import import_module

from db.errors import StoreError
from runner.cli.verbs import VERBS
from runner.errors import PairbenchError
from runner.terminal import discard, tell

# Like a run, these must not pass for a success when a closed pipe cuts them short.
_WORKING_VERBS = ("check", "device", "reproduce")
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def _verb(arguments: list[str]) -> str | None:
    verb = arguments[0].lower().replace("_", "-") if arguments else ""
    return verb if verb in VERBS else None


def _dispatch(arguments: list[str]) -> int:
    first = arguments[0] if arguments else ""
    if verb := _verb(arguments):
        module = f"runner.cli.verbs.{verb.replace('-', '_')}"
        arguments = arguments[1:]
    elif first and "=" not in first and first[0] not in "-+~":
        from runner.cli.arguments import not_a_verb

        raise not_a_verb(first, VERBS)
    else:
        module = "runner.cli.verbs.run"
    status: int = import_module(module).main(arguments)
    sys.stdout.flush()
    return status


def _fail(message: str) -> int:
    try:
        tell(f"error: {message}")
    except OSError:
        discard(sys.stderr)
    return 2


def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        return _dispatch(arguments)
    except (PairbenchError, StoreError) as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        discard(sys.stdout)  # the reader has all it wants
        return 141 if _verb(arguments) in (None, *_WORKING_VERBS) else 0
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        discard(sys.stdout)
        return _fail(f"cannot write {error.filename or 'the output'}: {error.strerror}")
