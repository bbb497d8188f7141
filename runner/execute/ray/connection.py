"""Joins a cluster, or says within seconds why not. Ray alone would retry for minutes."""

import logging
import os
import re
import signal
import socket
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from runner.errors import UsageError
from runner.execute.ray.janitor import cleaned_up_if_killed
from runner.execute.ray.settings import discarding_notices, private_environment, private_folder

_PATIENCE = 4  # seconds
# An HTTP/2 client's greeting and its empty settings. A gRPC server answers with its own settings.
_GREETING = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + bytes([0, 0, 0, 4, 0, 0, 0, 0, 0])
_SETTINGS_FRAME = 4
_CHECK_ADDRESS = "Give the host:port that `ray start --head` printed, and check that it still runs."
_GIVE_TOKEN = (
    "Copy the head's ~/.ray/auth_token here, or set RAY_AUTH_TOKEN or RAY_AUTH_TOKEN_PATH."
)


@contextmanager
def connected(address: str) -> Iterator[None]:
    settings = _authentication(address) | {
        "RAY_NUM_REDIS_GET_RETRIES": "2",
        "RAY_gcs_server_request_timeout_seconds": str(_PATIENCE),
    }
    _knock(address)
    with (
        private_folder() as folder,
        private_environment(folder, settings),
        cleaned_up_if_killed(folder),
        discarding_notices(),
    ):
        import ray

        try:
            # Ray puts the driver's folder on every worker's import path.
            with chdir(folder), _silenced():
                _join(address)
            yield
        finally:
            ray.shutdown()


def _authentication(address: str) -> dict[str, str]:
    """From where Ray looks for it, read before HOME changes."""
    if os.environ.get("RAY_AUTH_MODE", "").lower() == "disabled":
        return {"RAY_AUTH_MODE": "disabled"}
    if token := os.environ.get("RAY_AUTH_TOKEN", "").strip():
        return {"RAY_AUTH_TOKEN": token}
    file = Path(os.environ.get("RAY_AUTH_TOKEN_PATH") or Path.home() / ".ray" / "auth_token")
    try:
        if token := file.read_text(errors="replace").strip():
            return {"RAY_AUTH_TOKEN": token}
        problem = "it is empty"
    except OSError as error:
        problem = str(error.strerror).lower()
    raise UsageError(
        f"executor.address={address} needs the cluster's token, but {file} gives none: {problem}",
        _GIVE_TOKEN,
    )


def _knock(address: str) -> None:
    """The token goes only to something that speaks Ray's protocol."""
    host, _, port = address.rpartition(":")
    try:
        with socket.create_connection((host.strip("[]"), int(port)), _PATIENCE) as link:
            if os.environ.get("RAY_USE_TLS", "0").lower() in ("1", "true"):
                return
            link.sendall(_GREETING)
            with link.makefile("rb") as answer:
                if answer.read(4)[3:] == bytes([_SETTINGS_FRAME]):
                    return
        problem = "what answers there is not the head of a Ray cluster"
    except TimeoutError:
        problem = f"nothing answered in {_PATIENCE} s"
    except (OSError, UnicodeError) as error:
        problem = str(getattr(error, "strerror", None) or error).lower()
    raise UsageError(f"executor.address={address} is unreachable: {problem}", _CHECK_ADDRESS)


@contextmanager
def _silenced() -> Iterator[None]:
    """Ray's C++ would print its own account of each error that we explain."""
    saved = os.dup(2)
    try:
        with Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def _join(address: str) -> None:
    import ray

    ours = signal.getsignal(signal.SIGTERM)
    try:
        ray.init(address=address, log_to_driver=False, logging_level=logging.CRITICAL)
    except ray.exceptions.AuthenticationError:
        raise UsageError(f"the cluster at {address} refuses this token", _GIVE_TOKEN) from None
    except Exception as error:
        raise _explained(address, str(error.__cause__ or error)) from None
    finally:
        signal.signal(signal.SIGTERM, ours)


def _explained(address: str, said: str) -> UsageError:
    if len(versions := re.findall(r"Ray: (\S+)\s+Python: (\S+)", said)) == 2:
        theirs, ours = (f"Ray {ray} on Python {python}" for ray, python in versions)
        return UsageError(
            f"the cluster at {address} runs {theirs}, but this is {ours}",
            "Install the same versions on every machine.",
        )
    if "No node info found" in said:
        return UsageError(
            f"this machine is not a node of the cluster at {address}",
            f"Run this on one that is, or join first: ray start --address={address} --num-cpus=0",
        )
    gist = said.strip().rpartition("\n")[2]
    return UsageError(f"Ray could not join the cluster at {address}: {gist}", _CHECK_ADDRESS)
