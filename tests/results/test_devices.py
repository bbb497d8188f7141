"""`device=` and `pairbench device`, as a user meets them."""

import json
from dataclasses import replace

import pytest

from runner.catalog.cards import Card
from runner.errors import UsageError
from runner.paths import BUILTIN_CONF
from runner.results import devices
from runner.results.pricing import PriceList, Speed, without_precomputation
from runner.results.reading import Selection, open_results
from runner.results.usual_speed import steady_times
from runner.spec.profiles import device
from tests.support.commands import QUICK, measure, only, pairbench

PROFILE = """\
memory: {value: 1 MiB, source: a label}
power: {value: 500 mW, source: a meter}
link: {value: 8 kbit/s, source: a contract}
link_power: {value: 2 W, assumed: a guess}
speeds:
  - curve: BN-254
    source: a clock
    times: {g1_mul: 3 s, g1_add: 1 s, g1_decode: 5 s}
  - source: a clock
    times: {box: {1: 7 s, 1000: 7 s}}
"""
SPEC = ("scheme=elgamal", "curve=bn254", "n=40", "subset=2", "message_size=10")


def write(folder, name, text):
    path = folder / "conf" / "device" / f"{name}.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("devices")
    write(folder, "slow", PROFILE)
    write(folder, "tiny", PROFILE.replace("1 MiB", "16 B"))
    write(folder, "unknown", PROFILE.replace("g1_mul", "g2_mul"))
    return folder


@pytest.fixture(scope="module")
def rows(folder):
    return measure(*SPEC, "device=slow,tiny,unknown,esp32,set_top_box", cwd=folder)


def test_time_and_energy_follow_from_the_counts_and_the_profile(rows):
    def predicted(operation, metric):
        return only(rows, device="slow", operation=operation, metric=metric)

    counts = {
        r["metric"]: r["value"]
        for r in rows
        if r["operation"] == "decrypt" and r["metric"].startswith("count_")
    }
    assert counts == {"count_g1_mul": 1, "count_g1_add": 1, "count_box": 1, "count_box_bytes": 10}
    assert predicted("decrypt", "time")["value"] == pytest.approx(3 + 1 + 7)
    assert predicted("decrypt", "energy")["value"] == pytest.approx(5.5)
    assert predicted("decrypt", "energy_efficiency")["value"] == pytest.approx(80 / 5.5)
    assert predicted("decrypt", "energy")["flags"] == []

    on_the_link = only(rows, operation="on_air")["value"] / 1000
    work = (
        11 + 5 * only(rows, operation="deserialize_ciphertext", metric="count_g1_decode")["value"]
    )
    assert predicted("receive", "time")["value"] == pytest.approx(work + on_the_link)
    assert predicted("receive", "energy")["value"] == pytest.approx(work / 2 + 2 * on_the_link)
    assert predicted("receive", "energy")["flags"] == ["assumed"]


def test_exactly_the_rows_of_a_device_are_predicted(rows):
    assert {(row["origin"], "device" in row["params"]) for row in rows} == {
        ("measured", False),
        ("predicted", True),
    }
    assert {row["origin"] for row in rows if "energy" in row["metric"]} == {"predicted"}


def test_a_key_that_does_not_fit_is_named(rows):
    memory = only(rows, device="tiny", operation="decrypt", metric="memory")
    assert (memory["status"], memory["value"]) == ("out_of_memory", None)
    assert memory["reason"] == "receiver_storage (33 B) does not fit the 16 B of tiny"
    assert "does_not_fit" in only(rows, device="tiny", operation="decrypt", metric="time")["flags"]


@pytest.mark.parametrize("requirements", [[], ["decrypt_needs_public_key"]])
def test_a_file_without_receiver_storage_counts_the_objects_that_its_family_lists(
    rows, folder, requirements
):
    with open_results(folder / "results.sqlite") as results:
        stored = results.stored_rows(Selection())
        profiles = results.runs[0].environment["devices"]
    card = stored[0].card
    lists = {"stores": ["secret_key"], "stores_if": {"decrypt_needs_public_key": ["public_key"]}}
    family = card.family_info.model_dump()
    family["receiver"] |= lists
    old = Card.read(card.model_dump() | {"family_info": family, "requirements": requirements})
    kept = [replace(row, card=old) for row in stored if row.operation != "receiver_storage"]
    (memory,) = (
        row.value
        for row in devices.predict(kept, {"slow": profiles["slow"]})
        if (row.operation, row.metric) == ("decrypt", "memory")
    )
    heap = only(rows, operation="decrypt", metric="memory", origin="measured")["value"]
    public = only(rows, operation="public_key")["value"]
    assert memory == 32 + heap + (public if requirements else 0)


def test_a_device_holds_only_the_public_elements_that_it_reads(tmp_path):
    write(tmp_path, "small", PROFILE.replace("1 MiB", "48 KiB"))
    rows = measure("scheme=bgw05_special", "n=500", "curve=bn254", "device=small", cwd=tmp_path)
    memory = only(rows, device="small", operation="decrypt", metric="memory")["value"]
    stored, public = (only(rows, operation=n)["value"] for n in ("receiver_storage", "public_key"))
    assert stored < memory <= 48 * 1024 < public


def test_a_missing_primitive_is_not_free(rows):
    time = only(rows, device="unknown", operation="decrypt", metric="time")
    assert time["status"] == "skipped"
    assert time["reason"] == "the device unknown has no time for g1_mul on bn254"


def test_the_file_keeps_the_profiles(rows, folder, tmp_path):
    exported = pairbench("export", "--db", str(folder / "results.sqlite"), cwd=tmp_path)
    assert json.loads(exported.stdout) == rows
    shown = pairbench("show", "--db", str(folder / "results.sqlite"), cwd=tmp_path).stdout
    measured, predicted = shown.split("On devices: predicted")
    assert "does not fit" in predicted
    assert "device=" not in measured


@pytest.mark.slow
def test_a_device_without_room_for_precomputation_does_without(tmp_path):
    roomy = (BUILTIN_CONF / "device" / "esp32.yaml").read_text()
    write(tmp_path, "cramped", roomy.replace("520 KiB", "64 KiB"))
    rows = measure(
        "scheme=bsw07", "curve=bn254", "attributes=10", "device=esp32,cramped", cwd=tmp_path
    )
    fast, slow = (
        only(rows, device=name, operation="decrypt", metric="time") for name in ("esp32", "cramped")
    )
    assert (fast["flags"], slow["flags"]) == (["assumed"], ["no_precomputation", "assumed"])
    assert slow["value"] > fast["value"]


def test_a_group_members_stored_lines_take_room(tmp_path):
    roomy = (BUILTIN_CONF / "device" / "esp32.yaml").read_text()
    write(tmp_path, "cramped", roomy.replace("520 KiB", "16 KiB"))
    rows = measure("scheme=nishat", "curve=bn254", "n=2", "device=esp32,cramped", cwd=tmp_path)
    (lines,) = (
        row["value"]
        for row in rows
        if row["metric"] == "memory" and row["params"].get("for") == "receive"
    )
    for event in ("create", "join", "leave"):
        full, lean = (
            only(rows, device=name, operation=f"receive_{event}", metric="memory")
            for name in ("esp32", "cramped")
        )
        assert (full["value"] - lean["value"], lean["flags"]) == (lines, ["no_precomputation"])


@pytest.mark.parametrize("name", ["esp32", "set_top_box"])
@pytest.mark.parametrize("curve", ["bn254", "bls12_381"])
def test_a_shipped_profile_prices_all_that_the_toolbox_counts(name, curve):
    speeds = device.read(BUILTIN_CONF / "device" / f"{name}.yaml")["speeds"]
    prices = PriceList({k: Speed(v["times"]) for k, v in (speeds[""] | speeds[curve]).items()})
    shared = ("fixed", "fixed_batch", "sum", "msm", "normalize", "decode")
    counted = {
        "": ("pairing", "pairing_fixed", "lines", "final_exp", "box", "digest", "word_mul"),
        "fr_": ("mul", "inv", "hash", "decode", "from_roots", "poly_mul"),
        "g1_": ("add", "mul", "mul_batch", "hash", *shared),
        "g2_": ("add", "mul", "mul_batch", "hash", *shared),
        "gt_": ("mul", "pow", "pow_batch", *shared),
    }
    for counts in ({space + work: 1} for space, kinds in counted.items() for work in kinds):
        assert (
            0 < prices.price(counts).seconds <= prices.price(without_precomputation(counts)).seconds
        )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("500 mW", "500", "power.value=500 is not a power"),
        ("500 mW", "0 W", "is not a power"),
        ("500 mW", "3 MW", "is not a power"),
        (", source: a meter", "", "needs either `source` or `assumed`"),
        ("3 s", "3", "has no unit"),
        ("3 s", "[3 s]", "must be a time"),
        ("BN-254", "bn245", "is not a known curve"),
        (
            "  - source: a clock\n    times: {box",
            "  - source: x\n    curve: bn254\n    times: {g1_add",
            "given twice",
        ),
    ],
)
def test_a_mistake_in_a_profile_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(UsageError, match=rf"{message}.*bad\.yaml, line \d"):
        device.read(write(tmp_path, "bad", PROFILE.replace(old, new)))


@pytest.mark.slow
def test_the_verb_writes_a_profile_that_a_run_can_use(tmp_path):
    measure("scheme=primitives", "curve=p256", "terms=4", cwd=tmp_path)
    said = pairbench("device", "box", "--run", "1", "--power", "2.5W", cwd=tmp_path)
    assert "--link, --link-power not given" in said.stderr
    profile = device.read(tmp_path / "conf" / "device" / "box.yaml")
    assert (profile["power"]["value"], profile["power"]["assumed"], profile["link"]["assumed"]) == (
        2.5,
        False,
        True,
    )
    ((size, seconds),) = profile["speeds"]["p256"]["g1_msm"]["times"]
    with open_results(tmp_path / "results.sqlite") as results:
        ((_, usual),) = steady_times(results, Selection(operations=["g1_msm"]))
    assert (size, seconds) == (4, pytest.approx(usual, rel=0.02))
    assert "exists" in pairbench("device", "box", "--run", "1", cwd=tmp_path, status=2).stderr

    rows = measure("scheme=elgamal", "curve=p256", "n=4", "device=box", cwd=tmp_path)
    assert only(rows, device="box", operation="receive", metric="energy")["value"] > 0
    assert (
        "no primitives" in pairbench("device", "other", "--run", "2", cwd=tmp_path, status=2).stderr
    )


@pytest.mark.parametrize(
    "arguments", [("../box",), ("box", "--power", "lots"), ("box", "--link", "9")]
)
@pytest.mark.slow
def test_bad_arguments_stop_the_verb_before_it_measures(tmp_path, arguments):
    pairbench("device", *arguments, cwd=tmp_path, status=2)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_the_verb_measures_this_machine(tmp_path):
    pairbench("device", "here", "--profile", "quick", "--curve", "bn254", cwd=tmp_path)
    spec = "scheme=abe", "curve=bn254", "attributes=3", "device=here"
    shown = pairbench(*QUICK, *spec, cwd=tmp_path).stdout
    assert "device=here" in shown
    assert "has no time for" not in shown
