from random import Random
from statistics import fmean

import pytest

from plugins.threshold.network.load import under_load
from plugins.threshold.network.model import Layout
from plugins.threshold.network.simulation import Costs, Simulation
from runner.paths import BUILTIN_CONF
from runner.spec.profiles.network import read

GLOBAL = read(BUILTIN_CONF / "network" / "global.yaml") | {"bandwidth": float("inf")}


def network(*round_trips, placement=None, bandwidth=float("inf")):
    placement = placement or list(range(len(round_trips)))
    return {"round_trip": round_trips, "placement": placement, "client": 0, "bandwidth": bandwidth}


def simulation(layout, sizes=(0, 0, 0), **seconds):
    seconds = seconds or {"share": 2, "verify_share": 5, "combine": 1}
    samples = {stage: each if isinstance(each, list) else [each] for stage, each in seconds.items()}
    return Simulation(layout, Costs(samples, *sizes), Random(1))


def one(layout, *sizes, **seconds):
    (outcome,) = simulation(layout, *sizes, **seconds).run([0])
    return outcome


def test_a_node_checks_one_share_fewer_than_the_threshold():
    outcome = one(Layout(network([80]), 7, 3))
    assert outcome.stages() == {
        "deliver": 40,
        "queue": 0,
        "share": 2,
        "wait": 40,
        "verify_share": 10,
        "combine": 1,
        "reply": 40,
    }
    assert (outcome.latency(7), outcome.server_latency) == (133, 53)


def test_a_threshold_of_one_waits_for_nobody():
    assert one(Layout(network([80]), 4, 1)).server_latency == 3


def test_a_batch_is_checked_once():
    outcome = one(Layout(network([0]), 10, 6), share=2, deserialize_share=1, verify_shares=7)
    assert outcome.server_latency == 2 + 5 + 7


@pytest.mark.parametrize(("n", "faulty"), [(4, 0), (22, 0), (22, 7), (1000, 0)])
def test_replies_come_when_a_sum_over_every_message_says(n, faulty):
    own, check, combine = 0.003, 0.0007, 0.002
    layout = Layout(GLOBAL, n, n // 3 + 1, faulty)
    sites = layout.sites[: layout.correct]
    ready = [layout.delay(0, site) + own for site in sites]
    expected = []
    for node, site in enumerate(sites):
        others = (other for other in range(len(sites)) if other != node)
        arrivals = sorted(ready[other] + layout.delay(sites[other], site) for other in others)
        # The last check ends after whichever share leaves the longest run of checks behind it.
        starts = [ready[node], *arrivals[: layout.threshold - 1]]
        runs = (start + check * (layout.threshold - max(k, 1)) for k, start in enumerate(starts))
        expected.append(max(runs) + combine + layout.delay(site, 0))
    outcome = one(layout, share=own, verify_share=check, combine=combine)
    assert [service.answered for service in outcome.services] == pytest.approx(expected)
    assert sum(outcome.stages().values()) == pytest.approx(fmean(expected))


def test_latencies_wait_for_a_third_two_thirds_and_all_correct_nodes():
    assert list(Layout(GLOBAL, 22, 8).awaited.values()) == [8, 15, 22]
    assert list(Layout(GLOBAL, 22, 8, faulty=7).awaited.values()) == [8, 15, 15]
    assert Layout(GLOBAL, 22, 8, faulty=8).awaited == {"latency_first": 8, "latency_all": 14}


def test_shares_that_come_before_their_request_are_kept_and_used():
    detour = network([0, 0, 200], [0, 20, 20], [200, 20, 0], placement=[1] * 6 + [2])
    *near, far = one(Layout(detour, 7, 3)).services
    assert (far.arrived, far.early, far.finished - far.arrived) == (100, 2, 13)
    assert [service.early for service in near] == [0] * 6


def test_bad_shares_cost_their_checks_and_do_not_count():
    # The two faulty nodes sit beside node 0, so it hears from them first.
    sites = network([0, 20], [20, 20], placement=[0, 1, 1, 1, 1, 0, 0])
    silent, lying = (one(Layout(sites, 7, 3, 2, bad)).services for bad in (False, True))
    assert len(silent) == len(lying) == 5
    assert (silent[0].checked, lying[0].checked) == (2, 4)
    assert silent[0].finished == lying[0].finished == 22 + 10 + 1
    assert (silent[1].finished, lying[1].finished) == (22 + 5 + 1, 22 + 5 + 5 + 1)


def test_the_client_sends_its_copies_in_turn_and_replies_share_its_link():
    layout = Layout(network([0], bandwidth=100), 4, 1)
    outcome = one(layout, (1000, 0, 0), share=1)
    assert [service.arrived for service in outcome.services] == [10, 20, 30, 40]
    assert [one(layout, (0, 0, 500), share=1).latency(k) for k in (1, 4)] == [6, 21]


def test_durations_are_drawn_from_all_samples():
    model = simulation(Layout(network([0]), 200, 1), share=[1, 3])
    drawn = [service.work["share"] for service in model.run([0])[0].services]
    assert set(drawn) == {1, 3}
    assert fmean(drawn) == pytest.approx(2, abs=0.3)


@pytest.mark.parametrize(("request_size", "seconds"), [(0, 13), (500, 35)], ids=["core", "link"])
def test_capacity_is_the_pace_of_an_overloaded_committee(request_size, seconds):
    model = simulation(Layout(network([8], bandwidth=100), 7, 3), (request_size, 0, 0))
    assert model.capacity(model.run([0])) == pytest.approx(1 / seconds)
    outcomes = model.run([number * seconds / 3 for number in range(400)])
    first, last = (each.sent + each.latency(7) for each in (outcomes[50], outcomes[350]))
    assert (last - first) / 300 == pytest.approx(seconds, rel=0.02)


def test_under_load_one_node_waits_as_queueing_theory_says():
    model = simulation(Layout(network([0]), 1, 1), share=1)
    outcomes = under_load(model, 0.5, model.run([0]), 100, Random(1))
    # Pollaczek and Khinchine: at utilisation u and a fixed service time, u / (2 (1 - u)) of it.
    assert fmean(each.stages()["queue"] for each in outcomes) == pytest.approx(0.5, rel=0.1)


def test_latency_rises_with_the_rate_and_every_request_completes_despite_faults():
    layout = Layout(GLOBAL, 7, 3, faulty=2, bad_shares=True)
    model = simulation(layout, share=0.002, verify_share=0.003, combine=0.001)
    alone = model.run([0])
    latencies = []
    for load in 0.05, 0.8, 2:
        outcomes = under_load(model, load * model.capacity(alone), alone, 10, Random(1))
        assert all(s.answered > each.sent for each in outcomes for s in each.services)
        latencies.append(fmean(each.latency(5) for each in outcomes))
    assert latencies[0] == pytest.approx(alone[0].latency(5), rel=0.02)
    assert latencies[0] < latencies[1] < latencies[2] / 3
