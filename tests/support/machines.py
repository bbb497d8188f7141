"""Made-up machines: a folder that stands for /proc and /sys."""

import os

from runner.measure import probes

GIB = 2**30
EPYC = "vendor_id: AuthenticAMD\ncpu family: {}\nmodel: {}\nmodel name: AMD EPYC\nstepping: 1"
ARM = "Features: asimd sha2\nCPU implementer: 0x41\nCPU variant: 0x1\nCPU part: {}"
CPUS = "sys/devices/system/cpu"


class Machine:
    """At first it has 64 like cores and 247 GiB free, and this process may use all."""

    def __init__(self, root, monkeypatch):
        self.root = root
        monkeypatch.setattr(probes, "ROOT", root)
        monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(self.allowed))
        monkeypatch.setattr(os, "sched_setaffinity", lambda pid, cpus: self.allow(cpus))
        monkeypatch.setattr(os, "cpu_count", lambda: self.count)
        self.write("proc", meminfo=f"MemTotal: {256 << 20} kB\nMemAvailable: {247 << 20} kB")
        self.has_cpus([EPYC.format(25, 1)] * 64)

    def write(self, folder, files=(), **more):
        for name, content in dict(files, **more).items():
            (file := self.root / folder / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f"{content}\n")

    def allow(self, cpus):
        self.allowed = set(cpus)

    def has_cpus(self, descriptions):
        self.count = len(descriptions)
        self.allow(range(self.count))
        blocks = (f"processor: {cpu}\n{text}\n" for cpu, text in enumerate(descriptions))
        self.write("proc", cpuinfo="\n".join(blocks))
        self.write(CPUS, online=f"0-{self.count - 1}")

    def each_cpu(self, name, values):
        self.write(CPUS, {f"cpu{cpu}/{name}": value for cpu, value in enumerate(values)})

    def is_hybrid(self):
        """Four performance cores of two threads each, and eight efficiency cores."""
        self.has_cpus(["vendor_id: GenuineIntel\ncpu family: 6\nmodel: 183"] * 16)
        self.write("sys/devices", {"cpu_core/cpus": "0-7", "cpu_atom/cpus": "8-15"})
        pairs = [f"{cpu & ~1}-{cpu | 1}" for cpu in range(8)]
        self.each_cpu("topology/thread_siblings_list", [*pairs, *range(8, 16)])

    def is_in_group(self, version, path, top="/", at="/sys/fs/cgroup"):
        """`top` is the group that is mounted."""
        if version == 2:
            groups, mounts = [f"0::{path}"], [f"{at} rw shared:9 - cgroup2 cgroup2 rw"]
        else:
            names = ("cpu,cpuacct", "memory")
            groups = ["5:cpuset:/", *(f"4:{name}:{path}" for name in names), "0::/"]
            mounts = [f"{at}/{name} rw - cgroup cgroup rw,{name}" for name in names]
        listed = ["1 0 8:1 / / rw - ext4 /dev/sda1 rw", *(f"9 1 0:9 {top} {m}" for m in mounts)]
        self.write("proc/self", cgroup="\n".join(groups), mountinfo="\n".join(listed))

    def limit(self, version, folder, cpus=None, memory=None, used=0, cached=0, at="sys/fs/cgroup"):
        """`used` leaves out the `cached` files. None is written as the kernel writes no limit."""
        quota, half = cpus and int(cpus * 100_000), cached // 2
        if version == 2:
            files = {
                "cpu.max": f"{quota or 'max'} 100000",
                "memory.max": memory or "max",
                "memory.high": "max",
                "memory.current": used + cached,
                "memory.stat": f"file {used + cached}\ninactive_file {half}\nactive_file {half}",
            }
            return self.write(f"{at}/{folder}", files)
        files = {"cpu.cfs_quota_us": quota or -1, "cpu.cfs_period_us": 100_000}
        self.write(f"{at}/cpu,cpuacct/{folder}", files)
        files = {
            "memory.limit_in_bytes": memory or 2**63 - 4096,
            "memory.usage_in_bytes": used + cached,
            "memory.stat": f"active_file 0\ntotal_inactive_file {half}\ntotal_active_file {half}",
        }
        return self.write(f"{at}/memory/{folder}", files)
