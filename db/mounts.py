"""Which kind of file system a file lies on."""

from pathlib import Path

import psutil

# Network file systems are too many to list, and treating a local one as such costs only speed.
_LOCAL = {
    *("ext2", "ext3", "ext4", "xfs", "btrfs", "bcachefs", "zfs", "f2fs", "jfs", "reiserfs", "ufs"),
    *("apfs", "hfs", "ntfs", "ntfs3", "fuseblk", "vfat", "exfat"),
    *("tmpfs", "ramfs", "rootfs", "overlay", "fuse.fuse-overlayfs", "ecryptfs"),
}


def is_local(file: Path) -> bool:
    """Whether only this machine can open it. SQLite's write-ahead log needs that."""
    try:
        mounts = psutil.disk_partitions(all=True)
    except OSError:
        return False
    # Of two mounts at one place, the later hides the earlier.
    kinds = {Path(mount.mountpoint): mount.fstype for mount in mounts}
    return next((kinds[place] for place in (file, *file.parents) if place in kinds), "") in _LOCAL
