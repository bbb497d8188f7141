"""What `predict` and `recommend` measure by themselves is held to the user's spec."""

import pytest

from runner.cli.main import main


@pytest.fixture
def first_plan(tmp_path, monkeypatch):
    """The plan that a command would measure first."""
    plans = []

    def measure(plan, catalog, command):
        plans.append(plan)
        raise KeyboardInterrupt

    def planned_by(*arguments):
        assert main([*arguments, "scheme=elgamal", "n=10", "subset=2"]) == 130
        return plans[0]

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("runner.cli.measuring.measure", measure)
    return planned_by


@pytest.mark.parametrize("verb", ["predict", "recommend"])
def test_limits_and_key_loading_hold(first_plan, verb):
    (job,) = first_plan(verb, "limits.timeout=1.234s", "limits.memory=1GiB", "key_loading=yes").jobs
    assert (job.timeout, job.memory_limit, job.key_loading) == (1.234, 2**30, True)


def test_files_of_a_config_dir_are_found(first_plan, tmp_path):
    (profiles := tmp_path / "my conf" / "profile").mkdir(parents=True)
    (profiles / "mine.yaml").write_text("defaults: [quick]\nsamples: 2\n")
    (job,) = first_plan("predict", "--config-dir", "my conf", "profile=mine").jobs
    assert (job.effort.name, job.effort.samples, job.memory_limit) == ("mine", 2, None)
