import re
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from runner.prediction.predicting import Prediction, TooLittleData
from runner.results.reading import Selection, open_results
from runner.views.charts import extension
from runner.views.charts.plots import Request, choose_plot
from runner.views.charts.ticks import spanning_scale
from runner.views.palette import looks_of
from tests.support.exports import write_hostile
from tests.support.results import job, write_run

DOTTED, DASH_DOTTED = "stroke-dasharray: 1,1.6;", "stroke-dasharray: 4,1.4,1,1.4;"


def texts(svg):
    """Matplotlib puts each text in a comment beside its outline."""
    return re.findall("<!-- (.*?) -->", svg)


def plot_of(db, **request):
    with open_results(db) as results:
        return choose_plot(results, 1, Request(**request))


def test_the_default_figure_is_one_column_with_human_units_and_each_schemes_colour(export, swept):
    svg, caption = export(swept, "--format", "svg")
    assert ElementTree.fromstring(svg).get("width") == "239.76pt"
    wanted = {"encrypt time", "users (n)", "subset=10%", "100k", "10 ms", "gamma bn254 [broken]"}
    assert wanted <= set(texts(svg))
    with open_results(swept) as results:
        colors = {looks_of(results)[name].color.lower() for name in ("alpha", "beta", "gamma")}
    assert len(colors) == 3 and all(f"stroke: {color}" in svg for color in colors)
    assert "dasharray" not in svg and "Security levels are mixed" in caption
    assert export(swept, "--format", "svg")[0] == svg


def test_a_pdf_embeds_its_fonts_and_takes_its_format_from_the_suffix(export, swept, tmp_path):
    export(swept, "--output", tmp_path / "figure.PDF", "--width", "5in", "--at", "n=10k")
    pdf = (tmp_path / "figure.PDF").read_bytes()
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf and b"/MediaBox [ 0 0 360 " in pdf


def test_no_pdf_goes_to_a_terminal(export, swept, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    out, error = export(swept, "--format", "pdf", status=2)
    assert out == "" and "--output" in error


def test_holding_the_axis_sets_the_schemes_side_by_side(swept):
    plot = plot_of(swept, operation="header", held={"n": "1e4"}, schemes=["alpha", "beta"])
    assert plot.title == "header size, at n=10k subset=1k"
    assert [row.value for row in plot.rows] == [2048, 96]


def test_simulated_lines_are_drawn_apart(export, copy):
    db = copy("UPDATE measurements SET origin = 'simulated' WHERE operation = 'encrypt'")
    svg, _ = export(db, "--format", "svg", "--curve", "p256")
    assert DASH_DOTTED in svg and "beta (simulated)" in texts(svg)


def test_predictions_keep_the_held_share_and_are_drawn_apart(export, swept, monkeypatch):
    asked = []

    def predict(results, card, curve, params, only, continuing):
        if card.name != "alpha":
            raise TooLittleData("too few sizes")
        asked.append(params)
        row = results.rows(Selection(schemes=["alpha"], operations=["encrypt"], metrics=["time"]))
        return Prediction(None, [], [replace(row[-1], params=params, origin="predicted")])

    monkeypatch.setattr(extension, "predict", predict)
    svg, caption = export(swept, "--format", "svg", "--predict", "5M")
    assert asked == [{"n": 10**6, "subset": 10**5}, {"n": 5 * 10**6, "subset": 5 * 10**5}]
    assert DOTTED in svg and {"predicted", "5M"} <= set(texts(svg))
    assert "beta p256 is not predicted: too few sizes." in caption


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--operation encrpyt", "Did you mean encrypt?"),
        ("--operation header --metric time", "Choose from: size."),
        ("--operation setup --x subset", "setup does not depend on subset"),
        ("--at n=5", "The file has n at: 1k, 10k, 100k."),
        ("--at subset=50%", "The file has subset at: 10%, 100, 1k, 10k."),
        ("--at n=1k subset=10k", "was not measured at"),
        ("--at n", "KEY=VALUE"),
        ("--x n --at n=1k", "both the axis and held"),
        ("--scheme alpha,betta", "Did you mean beta?"),
        ("--width 8", "with a unit"),
        ("--predict 10", "beyond those that were measured"),
        ("--predict lots", "--predict lots"),
        ("--standalone", "does not apply to the format svg"),
    ],
)
def test_what_cannot_be_drawn_is_an_error_and_no_default(export, swept, arguments, message):
    out, error = export(swept, "--format", "svg", *arguments.split(), status=2)
    assert out == "" and message in error


def test_a_suffix_without_a_format_is_refused(export, swept, tmp_path):
    assert "no format for .png" in export(swept, "--output", tmp_path / "a.png", status=2)[1]
    assert not (tmp_path / "a.png").exists()


@pytest.mark.parametrize("arguments", [[], ["--at", "n=10"]])
def test_hostile_names_are_neither_markup_nor_mathematics(export, tmp_path, arguments):
    svg, caption = export(write_hostile(tmp_path / "h.sqlite"), "--format", "svg", *arguments)
    tags = {node.tag.rpartition("}")[2] for node in ElementTree.fromstring(svg).iter()}
    assert "path" in tags and tags.isdisjoint({"script", "img"})
    assert any(text.startswith(r"_[1]$\nosuch$") for text in texts(svg))
    assert "\x1b" not in caption


def test_a_scheme_looks_the_same_in_every_file_and_unlike_its_family(swept, tmp_path):
    write_run(tmp_path / "other.sqlite", [job("wat09"), job("elgamal")])
    with open_results(swept) as first, open_results(tmp_path / "other.sqlite") as second:
        ours, theirs = looks_of(first), looks_of(second)
    family = ["bgw05_general", "bgw05_special", "elgamal", "gw09_semistatic", "wat09"]
    assert [ours[name] for name in family] == [theirs[name] for name in family]
    for part in zip(*(ours[name] for name in [*family, "alpha", "beta", "gamma"]), strict=True):
        assert len(set(part)) == 8


def test_ticks_are_round_in_their_unit_and_a_zero_stays_visible():
    assert spanning_scale([90, 20_000], "B", True).labels == ["100 B", "1 KiB", "10 KiB"]
    assert not spanning_scale([0, 5], "count", True).log
