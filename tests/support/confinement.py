"""Full disks and file permissions that hold for root too."""

import ctypes
import os
import shlex
import subprocess
import sys
from functools import cache

import pytest

_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE = 24, 1
_LIBC = ctypes.CDLL(None)


def obey_permissions():
    """As `preexec_fn`, it takes from root the right to write anywhere."""
    if os.geteuid() == 0:
        assert _LIBC.prctl(_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE, 0, 0, 0) == 0


def obey_permissions_now():
    """For a forked process, which cannot get that right back."""
    version_3 = (ctypes.c_uint32 * 2)(0x20080522, 0)
    assert _LIBC.capset(version_3, (ctypes.c_uint32 * 6)()) == 0


@cache
def _unshare():
    for command in (["unshare", "--mount"], ["unshare", "--mount", "--map-root-user"]):
        if subprocess.run([*command, "true"], capture_output=True).returncode == 0:
            return command
    return pytest.skip("this system allows no private mounts")


def on_small_disk(folder, kibibytes, *arguments, cwd, **options):
    """Runs pairbench with `folder` on a disk of that size. It keeps what the disk held."""
    folder.mkdir(exist_ok=True)
    disk, aside = shlex.quote(str(folder)), shlex.quote(f"{folder}.aside")
    script = f"""
        mkdir -p {aside} && mount --bind {disk} {aside} || exit 99
        mount -t tmpfs -o size={kibibytes}k tmpfs {disk} && cp -a {aside}/. {disk} || exit 99
        "$@"; status=$?
        find {aside} -mindepth 1 -delete && cp -a {disk}/. {aside} || exit 99
        exit $status
    """
    command = [*_unshare(), "sh", "-c", script, "sh", sys.executable, "-m", "runner", *arguments]
    run = subprocess.run(command, cwd=cwd, capture_output=True, text=True, **options)
    assert "Traceback" not in run.stderr, run.stderr
    return run
