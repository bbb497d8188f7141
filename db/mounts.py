"""Which kind of file system a file lies on, and what that lets several machines do with it."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import psutil

from db.errors import StoreError

# Network file systems are too many to list, and treating a local one as such costs only speed.
_LOCAL = {
    *("ext2", "ext3", "ext4", "xfs", "btrfs", "bcachefs", "zfs", "f2fs", "jfs", "reiserfs", "ufs"),
    *("apfs", "hfs", "ntfs", "ntfs3", "fuseblk", "vfat", "exfat"),
    *("tmpfs", "ramfs", "rootfs", "overlay", "fuse.fuse-overlayfs", "ecryptfs"),
}
# Any other, such as sshfs or BeeGFS, may grant one lock to each machine, and so may these options.
_SHARING_LOCKS = {"nfs", "nfs4", "cifs", "smb3", "lustre", "gpfs", "ceph", "gfs2", "ocfs2"}
_HOST_LOCKS = {"nolock", "local_lock=all", "local_lock=posix", "nobrl", "localflock", "localflocks"}


def _mount(file: Path) -> tuple[str, list[str]]:
    """Its kind and its options."""
    try:
        mounts = psutil.disk_partitions(all=True)
    except OSError:
        mounts = []
    # Of two mounts at one place, the later hides the earlier.
    found = {Path(mount.mountpoint): (mount.fstype, mount.opts.split(",")) for mount in mounts}
    return next((found[place] for place in (file, *file.parents) if place in found), ("", []))


def is_local(file: Path) -> bool:
    """Whether only this machine can open it. SQLite's write-ahead log needs that."""
    return _mount(file)[0] in _LOCAL


@contextmanager
def only_from_this_machine(file: Path) -> Iterator[None]:
    """Where locks do not keep machines apart, each writer leaves a file beside the results.

    It makes its own before it looks for others, so two that start together cannot both go on.
    """
    kind, options = _mount(file)
    if kind in _LOCAL or (kind in _SHARING_LOCKS and _HOST_LOCKS.isdisjoint(options)):
        yield
        return
    prefix, machine = f"{file.name}-writer-", quote(socket.gethostname(), errors="replace")
    ours = file.with_name(f"{prefix}{os.getpid()}@{machine}")
    ours.touch()
    try:
        for claim in [each for each in file.parent.iterdir() if each.name.startswith(prefix)]:
            pid, _, holder = claim.name.removeprefix(prefix).partition("@")
            if holder and holder != machine:
                raise StoreError(
                    f"{file} is being written from {holder}, and its file system's locks"
                    " do not reach other machines\n"
                    "  Give each machine its own file, and merge them."
                    f" If that run has died, delete {claim}."
                )
            if holder and pid.isdecimal() and not psutil.pid_exists(int(pid)):
                claim.unlink(missing_ok=True)
        yield
    finally:
        ours.unlink(missing_ok=True)
