"""Recommendations from synthetic files, whose right answers are known."""

from math import ceil

import pytest

from runner.errors import UsageError
from runner.exporting import as_data
from runner.inputs.needs import parse_limit
from runner.jobs import Case, Job
from runner.recommendation import RecommendationExport
from runner.recommendation.asking import needs_choices, needs_of, recommend, recommend_run
from runner.recommendation.wording import least_bound
from runner.reports import CaseReport
from runner.results.reading import open_results
from tests.support.advice import (
    CARDS,
    CASE,
    FAMILY,
    SCHEMES,
    SIZES,
    ask,
    names,
    reasons,
    with_primitives,
    write,
)
from tests.support.results import EFFORT, card, start, timed


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return with_primitives(write(tmp_path_factory.mktemp("advice") / "r.sqlite", SCHEMES, CARDS))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "r.sqlite"


def test_schemes_are_ranked_by_the_cost_to_minimize(file):
    answer = ask(file, {"minimize": "seal+open"}, n="10k")
    assert names(answer.ranking) == ["lean", "flat", "lazy", "catcher"]
    assert [each.rank for each in answer.ranking] == [1, 2, 3, 4]
    assert answer.winner.figures["seal+open"].value == pytest.approx(0.012, rel=0.001)
    assert answer.headline == (
        "Use lean on p256 (128 bits of security): its seal+open is 12.0 ms, "
        "against 32.0 ms for flat on p256."
    )
    assert "2.67x that of lean" in reasons(answer.ranking, "flat")
    assert not answer.predicted


def test_the_family_gives_the_default_cost_and_workload(file, path):
    answer = ask(file)
    assert (answer.objective, answer.workload) == ("seal+open", {"n": 1000, "subset": 100})
    assert answer.notes[0].startswith("No scheme was named, so all of cast compete.")
    stated = {"lean": {"family_info": FAMILY | {"minimize": "header"}}}
    assert ask(write(path, {"lean": {}}, stated, SIZES[:1])).objective == "header"


def test_only_schemes_with_the_required_features_are_offered(file):
    answer = ask(file, {"require": "Tracing"})
    assert names(answer.ranking) == ["catcher"]
    assert sorted(names(answer.excluded)) == ["flat", "lazy", "lean"]
    assert reasons(answer.excluded, "lean") == "It lacks tracing, which is required."
    assert answer.changes[0].startswith("Drop tracing from require: then lean on p256 beats it")


def test_what_is_avoided_rules_a_scheme_out(file):
    answer = ask(file, {"avoid": ["trusted_setup"]})
    assert names(answer.ranking) == ["flat"]
    assert reasons(answer.excluded, "lean") == "It has trusted_setup, which is avoided."


def test_a_broken_bound_is_named_with_its_excess(file):
    answer = ask(file, {"max.header": "3200", "max.seal": "1s"})
    assert names(answer.ranking) == ["lean", "flat"]
    assert reasons(answer.excluded, "lazy") == "Its header is 3.91 KiB: 25% over max.header=3200."
    assert "15.6x max.header=3200" in reasons(answer.excluded, "catcher")
    margin = answer.winner.margins[0]
    assert (margin.cost, margin.met, margin.share) == ("header", True, 96 / 3200)


def test_a_bound_that_is_just_reached_is_met(file):
    assert names(ask(file, {"max.header": "96B"}).ranking) == ["lean"]
    assert not ask(file, {"max.header": "95B"}).ranking


def test_a_bound_within_the_interval_is_said_to_be_close(file):
    answer = ask(file, {"max.seal": "30.05ms"})
    assert "within its interval" in reasons(answer.ranking, "flat")
    assert "within its interval" not in reasons(answer.ranking, "lean")


@pytest.mark.parametrize("cost", ["open", "take", "both", "seal+open"])
def test_costs_include_decoding(file, cost):
    (lazy,) = [each for each in ask(file, {"minimize": cost}).ranking if each.scheme == "lazy"]
    sealing = 0.2 if cost in ("both", "seal+open") else 0
    assert lazy.figures[cost].value == pytest.approx(0.051 + sealing)


def test_a_named_metric_is_the_bare_row(file):
    assert ask(file, {"minimize": "open.time"}).winner.scheme == "lazy"


def test_a_sum_multiplies_and_takes_only_its_own_precomputation(path):
    write(path, {"tabled": {"prepare.seal": 3, "prepare.open": 70}, "plain": {}}, sizes=[1000])

    def values(cost):
        return [each.figures[cost].value for each in ask(path, {"minimize": cost}).ranking]

    assert values("setup+n*keygen+prepare+seal") == pytest.approx([2.01, 5.01])
    assert values("prepare") == pytest.approx([0, 73])


def test_a_familys_own_metric_can_be_bounded(path):
    write(
        path, {"few": {"open.queries": 10}, "many": {"open.queries": 900}, "mute": {}}, sizes=[1000]
    )
    answer = ask(path, {"max.open.queries": "100"})
    assert names(answer.ranking) == ["few"]
    assert reasons(answer.excluded, "mute") == "It has no figure for open.queries."
    with pytest.raises(UsageError, match=r"(?s)has no metric querys.*mean open\.queries"):
        ask(path, {"minimize": "open.querys"})
    with pytest.raises(UsageError, match=r"is a time, but open\.queries is a count"):
        ask(path, {"max.open.queries": "5ms"})
    with pytest.raises(UsageError, match="adds different units"):
        ask(path, {"minimize": "open.queries+seal"})


@pytest.mark.parametrize(
    ("fields", "ways"),
    [
        ({"max.open": "1ms"}, [{"max.open": "2.01ms"}]),
        ({"max.header": "10B", "max.seal": "1s"}, [{"max.header": "96B"}]),
        ({"max.header": "10B", "max.open": "1us"}, [{"max.header": "96B", "max.open": "2.01ms"}]),
        ({"require": "tracing", "max.header": "1KB"}, [{"max.header": "48.9KiB"}, {"require": ""}]),
        ({"security": "192"}, [{"security": "128"}]),
    ],
)
def test_impossible_needs_come_with_what_to_relax_and_to_what(file, fields, ways):
    answer = ask(file, fields)
    assert not answer.ranking
    assert [way.fields for way in answer.relaxations] == ways
    assert answer.relaxations[0].text in answer.headline
    for way in answer.relaxations:
        assert way.scheme in names(ask(file, fields | way.fields).ranking)


def test_a_scheme_that_was_not_measured_is_not_said_to_miss_the_needs(path):
    write(path, {"slow": {"seal": 1.0}}, sizes=[1000])
    write(path, {"other": {"seal": 1e-3}}, sizes=[50])
    answer = ask(path, {"max.seal": "10ms"}, n="1000")
    assert answer.headline.startswith("No scheme that was measured meets these needs.")


@pytest.mark.parametrize("unit", ["s", "B", "J", ""])
@pytest.mark.parametrize("value", [1.234e-5, 0.99951, 59.99, 61, 1023, 1025, 99_999, 2**30 + 1])
def test_a_relaxed_bound_admits_its_value_and_little_more(value, unit):
    value = ceil(value) if unit == "B" else value
    assert value <= parse_limit(least_bound(value, unit))[0] <= 1.011 * value


def test_figures_that_cannot_be_told_apart_tie(path):
    write(path, {"a": {"seal": 0.1}, "b": {"seal": 0.101}, "c": {"seal": 0.2}}, sizes=[1000])
    answer = ask(path, {"minimize": "seal"})
    assert [(each.rank, each.tied) for each in answer.ranking] == [(1, True), (1, True), (3, False)]
    assert answer.headline.startswith("Use a on p256 or b on p256 (128 bits of security): they tie")
    assert not answer.growth


def test_the_pareto_front_holds_what_nothing_improves_on(file):
    answer = ask(file, {"minimize": "seal"}, n="100k")
    assert list(answer.costs.items()) == [("seal", "s"), ("header", "B")]
    assert names(answer.pareto) == ["flat", "lean"]
    assert "lean on p256 costs no more" in reasons(answer.ranking, "lazy")
    assert answer.changes == ["With max.header=96B, flat on p256 gives way to lean on p256."]


def test_the_change_of_winner_is_found_between_the_measured_sizes(file):
    first, second = ask(file, {"minimize": "seal"}).growth
    assert (first.size, first.winners, first.predicted) == (1000, ["lean on p256"], False)
    assert second.winners == ["flat on p256"]
    assert second.size == pytest.approx(30_000, rel=0.05)


def test_the_size_at_which_nothing_fits_any_more_is_found(file):
    last = ask(file, {"max.seal": "20ms"}).growth[-1]
    assert last.winners == []
    assert last.size == 20_000


@pytest.mark.parametrize(("bound", "size"), [("930ms", 930_000), ("2.1s", 2_100_000)])
def test_a_change_far_from_any_measured_size_is_right_in_both_its_digits(file, bound, size):
    with open_results(file) as results:
        needs = needs_of(results, {"max.seal": bound})
        answer = recommend(results, {"n": "190M"}, needs, ["lean"])
    assert answer.growth[-1].size == size


def test_a_winner_is_not_called_the_only_one_while_rivals_lack_figures(path):
    write(path, {"known": {}}, sizes=[1000])
    assert "the only scheme that meets" in ask(path, n="1000").headline
    write(path, {"elsewhere": {}}, sizes=[50])
    answer = ask(path, n="1000")
    assert "the only measured scheme that meets" in answer.headline
    assert "Too little was measured to judge elsewhere, which may do better." in answer.notes


def test_beyond_measured_sizes_it_predicts_and_says_so(file):
    answer = ask(file, {"minimize": "seal", "max.header": "1MB"}, n="190M", subset="10%")
    assert answer.predicted
    assert names(answer.ranking) == ["lazy", "catcher", "lean"]
    assert answer.ranking[-1].figures["seal"].value == pytest.approx(190, rel=0.01)
    assert "18.1 MiB (predicted): 19x" in reasons(answer.excluded, "flat")
    assert any("Predicted from other sizes" in note for note in answer.notes)
    assert (
        as_data(RecommendationExport.of(answer))["ranking"][0]["costs"]["seal"]["origin"]
        == "predicted"
    )


def test_it_does_not_guess_from_too_little_nor_from_a_shared_setup(file):
    answer = ask(file, {"minimize": "setup"}, n="1000", subset="50%")
    assert not answer.ranking
    assert not answer.relaxations
    assert "too little was measured" in answer.headline
    assert len(answer.unmeasured) == len(SCHEMES)


def test_a_cards_constraint_is_the_reason(path):
    fixed = {"constraints": {"subset": {"equals": "n", "reason": "it cannot revoke"}}}
    write(path, {"everyone": {}}, {"everyone": fixed}, [1000], share=1)
    assert ask(path, subset="all").winner.scheme == "everyone"
    assert reasons(ask(path).excluded, "everyone").endswith("not 100: it cannot revoke.")


@pytest.mark.parametrize("kind", ["broken", "stand_in", "weakened"])
def test_unsound_schemes_are_never_offered(path, kind):
    marked = {"caveats": [{"kind": kind, "note": "Beware."}]}
    write(path, {"quick": {"seal": 1e-6}, "sound": {}}, {"quick": marked}, [1000])
    answer = ask(path)
    assert names(answer.ranking) == ["sound"]
    assert "never offered. Beware." in reasons(answer.excluded, "quick")
    assert not answer.changes
    assert [way.scheme for way in ask(path, {"max.seal": "1ms"}).relaxations] == ["sound"]


def test_an_operation_that_only_other_schemes_have_does_not_stop_a_prediction(path):
    wider = {
        "parameters": FAMILY["parameters"] | {"mode": {"kind": "text", "default": "usual"}},
        "operations": FAMILY["operations"] | {"extra": [*CASE, "mode"]},
    }
    with_primitives(write(path, {"a": {}}, {"a": {"family_info": FAMILY | wider}}))
    assert ask(path, n="1M").winner.figures["seal+open"].predicted


def test_a_weakening_option_is_passed_over_though_its_scheme_is_offered(path):
    marked = {
        "options": {"checks": {"kind": "choice", "choices": ["all", "none"], "default": "all"}},
        "caveats": [{"kind": "weakened", "note": "No checks.", "when": {"checks": "none"}}],
    }
    for checks, seconds in (("all", 1), ("none", 0.1)):
        write(path, {"a": {"seal": seconds}}, {"a": marked}, [1000], options={"checks": checks})
    answer = ask(path)
    assert [each.label for each in answer.ranking] == ["a on p256"]
    assert [each.label for each in answer.passed_over] == ["a on p256 with checks=none"]
    assert not answer.excluded


def test_a_wrong_result_counts_at_every_size_and_a_timeout_from_its_own(path):
    failures = {("liar", 100_000): "wrong", ("slow", 100_000): "timeout"}
    write(path, {"liar": {}, "slow": {}}, sizes=[100, *SIZES], failures=failures)
    with_primitives(path)
    assert names(ask(path, n=1000).ranking) == ["slow"]
    for n in ("100k", "1M"):
        answer = ask(path, n=n)
        assert not answer.ranking
        assert "wrong result" in reasons(answer.excluded, "liar")
        assert "timed out" in reasons(answer.excluded, "slow")


def test_a_later_success_or_a_repair_takes_a_failure_back(path):
    write(path, {"slow": {}}, sizes=[1000], failures={("slow", 1000): "timeout"})
    write(path, {"slow": {}}, sizes=[1000])
    write(path, {"liar": {}}, sizes=[1000], failures={("liar", 1000): "wrong"})
    assert names(ask(path).ranking) == ["slow"]
    write(path, {"liar": {}}, sizes=[1000], build="repaired")
    assert names(ask(path).ranking) == ["liar", "slow"]


def test_the_latest_figures_count_and_old_versions_are_named(path):
    write(path, {"a": {"seal": 5}}, sizes=[1000, 2000], build="old")
    write(path, {"a": {"seal": 3}}, sizes=[1000])
    write(path, {"a": {"seal": 4}}, sizes=[1000])
    fresh, old = (ask(path, {"minimize": "seal"}, n=n) for n in (1000, 2000))
    assert [each.winner.figures["seal"].value for each in (fresh, old)] == pytest.approx([4, 5])
    assert ["earlier version" in " ".join(each.notes) for each in (fresh, old)] == [False, True]


def test_one_host_is_preferred_and_a_mix_is_said(path):
    write(path, {"a": {"seal": 1}, "b": {"seal": 2}}, sizes=[1000])
    write(path, {"b": {"seal": 0.1}}, sizes=[1000], host={"name": "faster"})
    assert names(ask(path).ranking) == ["a", "b"]
    write(path, {"c": {}}, sizes=[1000], host={"name": "third"})
    assert any(note.startswith("Hosts are mixed") for note in ask(path).notes)


def test_mixed_security_is_said_and_security_chooses_the_curve(path):
    write(
        path, {"a/bn254": {"seal": 0.1}, "a": {"seal": 0.3}, "b/bn254": {"seal": 0.5}}, sizes=[1000]
    )
    mixed = ask(path, {"security": "100"})
    assert mixed.runner_up.scheme == "b"
    assert any("100 bits (bn254); 128 bits (p256)" in note for note in mixed.notes)
    strong = ask(path)
    assert [each.label for each in strong.ranking] == ["a on p256"]
    assert names(strong.excluded) == ["b"]
    assert [each.label for each in strong.unmeasured] == ["b on p256"]
    assert "the only measured scheme" in strong.headline
    assert "100 bits of security on bn254, below security=128" in reasons(strong.passed_over, "b")


def test_a_figure_known_only_for_another_workload_is_wanted_rather_than_absent(path):
    write(path, {"a": {}}, sizes=[1000])
    planned = Job("a", "cast", "p256", [Case({"n": 1000, "subset": 500}, {})], EFFORT)
    opened = timed("open", planned.cases[0].params, 0.01)
    recorder = start(path, [planned], cards=[card("a", family="cast", family_info=FAMILY)])
    recorder.record(0, CaseReport(0, 0, "ok", readings=opened, final=True), concurrent_jobs=1)
    recorder.finish("finished")
    answer = ask(path, {"minimize": "seal"}, n="1000", subset="500")
    assert names(answer.unmeasured) == ["a"]
    assert "was not measured for this workload" in reasons(answer.excluded, "a")


def test_a_run_is_answered_from_its_spec_at_its_largest_workload(path):
    spec = {"minimize": "seal", "max": {"header": "20KB"}, "security": [100]}
    write(path, SCHEMES, CARDS, spec=spec)
    write(path, {"lean": {"seal": 1e-9}}, sizes=SIZES[-1:])
    with open_results(path) as results:
        answer = recommend_run(results, 1)
        assert recommend_run(results, 2) is None
    assert answer.workload == {"n": 100_000, "subset": 10_000}
    assert (answer.winner.scheme, answer.runner_up.scheme) == ("flat", "lean")
    assert [(each.workload["n"], each.winner.scheme) for each in answer.others] == [
        (10_000, "lean"),
        (1000, "lean"),
    ]
    assert answer.command.endswith("n=100k subset=10k security=100 max.header=20KB minimize=seal")


def test_a_run_without_needs_is_ranked_only_on_request(file):
    with open_results(file) as results:
        assert recommend_run(results, 1) is None
        assert recommend_run(results, 1, default=True).winner.scheme == "flat"
        assert recommend_run(results, 2, default=True) is None


def test_the_json_has_the_promised_keys(file):
    exported = as_data(RecommendationExport.of(ask(file, {"require": "tracing"})))
    assert exported["ranking"][0].items() >= {"scheme": "catcher", "curve": "p256"}.items()
    for entry in (*exported["ranking"], *exported["excluded"]):
        assert entry["scheme"] in SCHEMES
        assert entry["reasons"]
        assert all(isinstance(reason, str) for reason in entry["reasons"])


def test_a_form_is_offered_what_the_file_holds(file):
    with open_results(file) as results:
        choices = needs_choices(results, ["cast"])
    assert list(choices.parameters) == CASE
    assert choices.terms["trusted_setup"].kind == "requirement"
    assert (choices.costs["seal"], choices.costs["header"]) == ("s", "B")
    assert choices.minimize == "seal+open"


@pytest.mark.parametrize(
    ("workload", "message"),
    [
        ({"n": "lots"}, "n=lots is not a number"),
        ({"n": 10, "subset": 11}, "subset=11 is more than n=10"),
        ({"subsett": 1}, "Did you mean subset?"),
        ({"schemes": ["leen"]}, "Did you mean lean?"),
    ],
)
def test_a_bad_workload_is_refused(file, workload, message):
    with pytest.raises(UsageError) as caught:
        ask(file, **workload)
    assert message in str(caught.value)
