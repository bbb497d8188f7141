"""Full disks and read-only folders, for the results file, the plugin cache and exports."""

import os
import shutil
from pathlib import Path

import pytest

from tests.support.commands import pairbench, start
from tests.support.confinement import obey_permissions, on_small_disk
from tests.support.plugins import scaffold
from tests.support.results import job, write_run
from tests.support.sweeps import Sweep

# It waits until the case before it is stored.
FILL_THE_DISK = """
import sqlite3
done = "SELECT 1 FROM cases WHERE complete AND json_extract(params, '$.n') = 5"
while not sqlite3.connect("disk/results.sqlite").execute(done).fetchall():
    time.sleep(0.02)
os.system("head -c 5M /dev/zero > disk/filler")
"""


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def confined(*arguments, cwd, status=2, **options):
    return pairbench(*arguments, cwd=cwd, status=status, preexec_fn=obey_permissions, **options)


@pytest.mark.slow
@pytest.mark.parametrize("kibibytes", [16, 4096], ids=["from the start", "on the way"])
def test_full_disk_ends_a_run_that_can_be_resumed(tmp_path, kibibytes):
    with Sweep(tmp_path) as sweep:
        sweep.arm(FILL_THE_DISK)
        run = on_small_disk(sweep.db.parent, kibibytes, *sweep.keys(), cwd=tmp_path)
        (sweep.db.parent / "filler").unlink(missing_ok=True)
        assert run.returncode == 2, run.stderr
        assert "the disk is full" in run.stderr
        sweep.assert_sound(run.stderr)
        assert bool(sweep.finished()) == (kibibytes > 16)
        sweep.assert_resumes()


@pytest.mark.slow
def test_read_only_folder_is_refused_before_a_run_but_can_be_read(tmp_path):
    with Sweep(tmp_path) as sweep:
        run = sweep.start_and_stall()
        run.kill()
        run.communicate()
        before = contents(sweep.db.parent)
        for file in sweep.db.parent.iterdir():
            file.chmod(0o444)
        sweep.db.parent.chmod(0o555)
        assert "is read-only" in confined(*sweep.keys(), "resume=true", cwd=tmp_path).stderr
        assert "n=5 subset=2" in confined("show", "--db", sweep.db, cwd=tmp_path, status=0).stdout
        assert contents(sweep.db.parent) == before

        sweep.db.parent.chmod(0o755)
        assert "is read-only" in confined(*sweep.keys(), "resume=true", cwd=tmp_path).stderr
        for file in sweep.db.parent.iterdir():
            file.chmod(0o644)
        sweep.assert_sound()
        sweep.assert_resumes()


def test_read_only_folder_gets_no_new_results_file(tmp_path):
    tmp_path.chmod(0o555)
    assert f"{tmp_path} is read-only" in confined("scheme=elgamal", cwd=tmp_path).stderr


@pytest.mark.slow
def test_cache_that_takes_no_library_is_named_and_keeps_no_broken_one(tmp_path):
    scaffold(tmp_path, "mine", "c++")
    cache = tmp_path / "cache"
    keys = "scheme=mine", "n=4", "profile=quick", "executor=local"
    options = {"env": os.environ | {"PAIRBENCH_CACHE": str(cache), "CXX": "c++ -w"}}
    cache.mkdir(0o555)
    said = confined(*keys, cwd=tmp_path, **options).stderr
    assert "Permission denied" in said
    assert "Set PAIRBENCH_CACHE" in said

    cache.chmod(0o755)
    run = on_small_disk(cache, 16, *keys, cwd=tmp_path, **options)
    assert run.returncode == 2
    assert "No space left on device" in run.stderr
    assert "Set PAIRBENCH_CACHE" in run.stderr
    assert not any(contents(cache).values())
    assert not (tmp_path / "results.sqlite").exists()


@pytest.fixture
def exports(tmp_path):
    write_run(tmp_path / "results.sqlite", [job(subsets=range(1, 9))])
    (tmp_path / "exports").mkdir()
    (tmp_path / "exports" / "rows.json").write_text("an earlier export")
    return tmp_path / "exports"


def test_export_to_a_full_disk_leaves_the_earlier_one(tmp_path, exports):
    run = on_small_disk(exports, 8, "export", "--output", "exports/rows.json", cwd=tmp_path)
    assert run.returncode == 2
    assert "rows.json: No space left on device" in run.stderr
    assert contents(exports) == {"rows.json": b"an earlier export"}


@pytest.mark.slow
def test_export_to_a_read_only_place_is_refused(tmp_path, exports):
    (exports / "rows.json").chmod(0o444)
    said = confined("export", "--output", "exports/rows.json", cwd=tmp_path).stderr
    assert "rows.json: Permission denied" in said
    exports.chmod(0o555)
    said = confined("export", "--output", "exports/new.csv", cwd=tmp_path).stderr
    assert "new.csv: Permission denied" in said
    assert contents(exports) == {"rows.json": b"an earlier export"}


@pytest.mark.slow
@pytest.mark.parametrize("verb", ["export", "show"])
def test_standard_output_on_a_full_disk_is_an_error(tmp_path, exports, verb):
    with Path("/dev/full").open("w") as full, start(verb, cwd=tmp_path, stdout=full) as run:
        said = run.stderr.read()
    assert run.returncode == 2
    assert said == "error: cannot write the output: No space left on device\n"


@pytest.mark.slow
def test_full_disk_can_still_be_read(tmp_path, exports):
    shutil.copy(tmp_path / "results.sqlite", exports)
    room = 4 + (exports / "results.sqlite").stat().st_size // 1024
    run = on_small_disk(exports, room, "runs", "--db", "exports/results.sqlite", cwd=tmp_path)
    assert "finished" in run.stdout
