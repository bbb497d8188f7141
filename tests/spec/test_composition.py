import pytest


@pytest.mark.parametrize(
    "argument",
    [
        "experiment=pay_tv",
        "+experiment=Pay-TV",
        "+experiment=pay_tv.yaml",
        "+experiment=./conf/experiment/pay_tv.yml",
    ],
)
def test_experiment_is_found_however_it_is_named(plan, save, argument):
    save("description: Pay TV\nscheme: paired\n", "experiment/pay_tv.yml")
    made = plan(argument)
    assert (made.experiment, made.description) == ("pay_tv", "Pay TV")


def test_experiment_file_may_lie_anywhere_and_extend_its_neighbour(values, tmp_path):
    folder = tmp_path / "mes spécs (1, 2)"
    folder.mkdir()
    (folder / "base.yaml").write_text("scheme: paired\nn: 5")
    (folder / "a b.yaml").write_text("defaults: [base]\nsubset: all")
    assert values("subset", f"+experiment={folder}/a b.yaml") == [5]


def test_config_dir_comes_before_the_working_directory(values, save):
    save("scheme: paired\nn: 5")
    save("scheme: paired\nn: 6", "other/experiment/mine.yaml")
    assert values("n", "--config-dir", "conf/other", "+experiment=mine") == [6]


@pytest.mark.parametrize("parent", ["base", "/experiment/base", "{experiment: base}"])
def test_experiment_extends_another(plan, save, parent):
    save("{scheme: paired, n: 5, limits: {timeout: 9, memory: 1GB}}", "experiment/base.yaml")
    made = plan(save(f"defaults: [{parent}]\nn: 7\nlimits.timeout: 8"))
    (job,) = made.jobs
    assert (job.cases[0].params["n"], job.timeout, job.memory_limit) == (7, 8, 10**9)
    assert made.experiment == "mine"


def test_self_placed_first_lets_the_parent_win(plan, save):
    save("{scheme: paired, n: 5}", "experiment/base.yaml")
    made = plan(save("defaults: [_self_, base]\nn: 7"))
    assert (made.specs[0]["n"], made.experiment) == ([5], "mine")


def test_file_extends_the_builtin_one_that_it_hides(plan, save):
    made = plan(
        save(
            "defaults: [video_streaming]\nscheme: paired\ncases: null\n"
            "max: {decrypt: null, on_air: null, receiver_storage: null}\nminimize: null",
            "experiment/video_streaming.yml",
        )
    )
    assert made.specs[0]["n"] == [1000, 10_000, 100_000, 1_000_000]


@pytest.mark.parametrize("line", ["profile: quick", "defaults: [{override /profile: quick}]"])
def test_experiment_chooses_a_profile_and_the_command_line_overrules_it(plan, save, line):
    experiment = save(f"scheme: basics\n{line}")
    assert plan(experiment).jobs[0].effort.rounds == 1
    assert plan(experiment, "profile=standard").jobs[0].effort.rounds == 6


def test_child_experiment_overrules_its_parents_profile(plan, save):
    save("{scheme: basics, profile: precise, executor: local}", "experiment/base.yaml")
    made = plan(save("defaults: [base]\nprofile: quick"))
    assert (made.jobs[0].effort.name, made.executor) == ("quick", "local")


def test_own_profile_extends_a_builtin_one(plan, save):
    save("defaults: [quick]\nrounds: 3", "profile/thrice.yaml")
    effort = plan("scheme=basics", "profile=thrice").jobs[0].effort
    assert (effort.name, effort.rounds, effort.budget) == ("thrice", 3, 0.2)


@pytest.mark.parametrize("lines", ["profile.rounds: 3", "Profile: {Rounds: 3}"])
def test_spec_changes_one_key_of_whichever_profile_is_chosen(plan, save, lines):
    experiment = save(f"scheme: basics\n{lines}")
    effort = plan(experiment, "profile=quick", "profile.warm_up=1s").jobs[0].effort
    assert (effort.rounds, effort.warm_up, effort.budget) == (3, 1, 0.2)
    assert effort.name == "quick+rounds=3+warm_up=1.0"
    assert (
        plan(experiment, "~profile.rounds").jobs[0].effort == plan("scheme=basics").jobs[0].effort
    )


def test_incomplete_profile_names_what_it_lacks(refusal, save):
    save("rounds: 3", "profile/thrice.yaml")
    assert "lacks warm_up" in refusal("scheme=basics", "profile=thrice")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("n: 1,000", [1000]),
        ("n: [1,000, 10,000]", [1000, 10_000]),
        ("n: 10, 20", [10, 20]),
        ("message_size: &sizes [8, 9]\nn: *sizes", [8, 9]),
        ("message_size: [8, 9]\nn: ${message_size}", [8, 9]),
        ("seed: 4\nn: ${seed}k", [4000]),
    ],
)
def test_values_in_a_file_are_read_as_typed(values, save, line, expected):
    assert values("n", save(f"scheme: paired\n{line}")) == expected


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("n: 010", "n=010 starts with a zero"),
        ("n: [1,500, 2,500]", "n=1,500 is ambiguous"),
        ("n:", "n= has no value"),
        ("subset: 5000", "subset=5000 is more than n=1000"),
        ("subest: 5", "Did you mean subset?"),
        ("limits: 90", "limits.timeout"),
        ("seed: [1, 2]", "-m seed="),
        ("n: ${oc.env:HOME}", "read the environment"),
        ("n: ${${seed}}", "not a plain reference"),
        ("n: ${n}", "refers to itself"),
        ("n: ${sed}", "Did you mean seed?"),
        ("hydra: {callbacks: {}}", "not allowed"),
        ("_target_: os.getpid", "not allowed"),
        ("defaults: [mine]", "extends itself"),
        ("defaults: [video_streamin]", "Did you mean video_streaming?"),
        ("defaults: [{override /hydra/launcher: x}]", "not a config group"),
        ("defaults: [{profile: '${oc.env:HOME}'}]", "read the environment"),
        ("cases: {n: 5}", "not a list of partial grids"),
        ("cases: [{seed: 5}]", "cannot differ between cases"),
        ("cases: [{m: 5}]", "unknown key"),
    ],
)
def test_mistake_in_a_file_is_named_with_its_line(refusal, save, line, said):
    message = refusal(save(f"scheme: paired\n{line}\n"))
    assert said in message
    assert "(conf/experiment/mine.yaml, line 2)" in message


def test_references_cannot_multiply_without_bound(refusal, save):
    keys = ["description", "db", "label", "n", "subset", "threshold", "faulty", "traitors"]
    lines = [f"{key}: {f'${{{keys[i + 1]}}}' * 50}" for i, key in enumerate(keys[:-1])]
    assert "expands too far" in refusal(save("\n".join([*lines, "traitors: 1", "scheme: paired"])))


CASES = """
    scheme: paired
    subset: 2
    cases:
      - {n: [10, 20]}
      - {n: 30, scheme: plain_one, subset: '${n}'}
      - {n: 10}
    """


def points(plan):
    return sorted(
        (job.scheme, case.params["n"], case.params["subset"])
        for job in plan.jobs
        for case in job.cases
    )


def test_run_is_the_union_of_its_cases(plan, save):
    assert points(plan(save(CASES))) == [
        ("paired", 10, 2),
        ("paired", 20, 2),
        ("plain_one", 30, 30),
    ]


def test_command_line_beats_the_cases(plan, save):
    assert points(plan(save(CASES), "n=7")) == [("paired", 7, 2), ("plain_one", 7, 7)]


def test_deleted_key_returns_to_its_default(plan, save):
    experiment = save("{scheme: paired, n: 5, seed: 9, cases: [{n: 6}], limits: {memory: 1GB}}")
    (job,) = plan(experiment, "~cases", "n=null", "~seed", "~limits.memory").jobs
    assert (job.cases[0].params["n"], job.seed, job.memory_limit) == (1000, 1, None)


def test_swept_settings_tell_their_rows_apart(plan):
    made = plan("-m", "scheme=basics", "seed=1,2", "profile=quick,standard")
    labels = [
        {"seed": seed, "profile": profile} for seed in (1, 2) for profile in ("quick", "standard")
    ]
    assert len(made.specs) == 4
    assert [{"seed": job.seed, "profile": job.effort.name} for job in made.jobs] == labels
    assert [job.cases[0].params for job in made.jobs] == labels
    assert [job.cases[0].reports for job in made.jobs] == [{"mul": each} for each in labels]


def test_swept_experiments_share_their_common_cases(plan, save):
    save("{scheme: paired, n: [10, 20], subset: 1}", "experiment/a.yaml")
    save("{scheme: paired, n: [20, 30], subset: 1}", "experiment/b.yaml")
    made = plan("-m", "+experiment=a,b")
    assert points(made) == [("paired", n, 1) for n in (10, 20, 30)]
    assert made.experiment == "a,b"


def test_swept_experiments_must_agree_on_the_results_file(refusal, save):
    save("{scheme: paired, db: a.sqlite}", "experiment/a.yaml")
    save("{scheme: paired}", "experiment/b.yaml")
    assert "disagree on db" in refusal("-m", "+experiment=a,b")


def test_planning_leaves_no_file(plan, tmp_path):
    plan("scheme=basics", "db=new/results.sqlite")
    assert list(tmp_path.iterdir()) == []


def test_reference_may_name_a_key_that_only_the_cases_set(plan, save):
    made = plan(save("scheme: paired\nsubset: ${n}\ncases: [{n: 4}, {n: 6}]"))
    pairs = [(case.params["n"], case.params["subset"]) for job in made.jobs for case in job.cases]
    assert sorted(pairs) == [(4, 4), (6, 6)]
    assert made.specs[0]["cases"] == [{"n": [4], "subset": [4]}, {"n": [6], "subset": [6]}]


def test_reference_to_an_unset_key_offers_only_keys_of_the_spec(refusal):
    said = refusal("scheme=paired", "subset=${n}")
    assert "seed" in said
    assert "profile/" not in said
