import pytest

from guesstree.runtime import cgroups
from guesstree.runtime.limits import DEFAULT_SHARE, Limits

MB = 1 << 20


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Lay out the control groups of a machine with 64 cores."""
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(cgroups, "OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(cgroups, "MOUNT", tmp_path)

    def lay_out(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    return lay_out


LIMITED = {
    "a container": {"own": "0::/", "cpu.max": "250000 100000", "memory.max": 500 * MB},
    "a systemd unit": {
        "own": "0::/system.slice/a:b.service",
        "system.slice/cpu.max": "800000 100000",
        "system.slice/a:b.service/cpu.max": "300000 100000",
        "system.slice/a:b.service/memory.max": "max",
        "system.slice/a:b.service/memory.high": 500 * MB,
    },
    "a step of a Slurm job": {
        "own": "0::/job/step",
        "job/cpu.max": "300000 100000",
        "job/memory.max": 500 * MB,
        "job/step/cpu.max": "max 100000",
        "job/step/memory.max": "max",
        "other/memory.max": MB,
    },
    "version 1": {
        "own": "5:pids:/other\n4:memory:/job/step\n3:cpu,cpuacct:/job\n0::/",
        "cpu/cpu.cfs_quota_us": -1,
        "cpu/cpu.cfs_period_us": 100000,
        "cpu/job/cpu.cfs_quota_us": 150000,
        "cpu/job/cpu.cfs_period_us": 50000,
        "memory/job/memory.limit_in_bytes": 500 * MB,
        "memory/job/step/memory.limit_in_bytes": 2**63 - 4096,
        "memory/other/memory.limit_in_bytes": MB,
    },
    "a version 1 container, which sees its own group as the root": {
        "own": "4:memory:/docker/1f\n3:cpu:/docker/1f",
        "cpu/cpu.cfs_quota_us": 300000,
        "cpu/cpu.cfs_period_us": 100000,
        "memory/memory.limit_in_bytes": 500 * MB,
    },
}


@pytest.mark.parametrize("name", LIMITED)
def test_the_tightest_limit_on_the_process_counts(machine, name):
    machine(LIMITED[name])
    assert (Limits().cores, Limits().bytes) == (3, int(DEFAULT_SHARE * 500 * MB))


def test_a_system_without_control_groups(machine):
    assert Limits().cores == 64 and Limits().bytes > 500 * MB
