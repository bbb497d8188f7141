"""`pairbench predict`: time, size and memory at a scale that nobody can run."""

from runner.catalog.discovery import load_catalog
from runner.cli.arguments import VerbParser
from runner.cli.progress import describe_job
from runner.cli.supplying import predict_plan
from runner.prediction import Prediction, TooLittleData
from runner.render.terminal.view import print_json, print_view
from runner.results import Row, devices, export_row, fairness_notes
from runner.spec.plan import make_plan
from runner.units import format_params
from runner.views.blocks import Block, Notes
from runner.views.predictions import devices_view, prediction_view


def main(arguments: list[str]) -> int:
    parser = VerbParser(
        "predict", "Predict the cases of a spec, given as KEY=VALUE, from smaller ones."
    )
    parser.add_argument("--db", metavar="FILE", help="the same as db=FILE")
    parser.add_argument("--no-measure", action="store_true", help="use only what the file holds")
    parser.add_format("table", "json")
    options, keys = parser.parse_with_keys(arguments)
    catalog = load_catalog()
    plan = make_plan([*keys, *([f"db={options.db}"] if options.db else [])], catalog)
    outcomes = predict_plan(plan, catalog, measure=not (options.no_measure or plan.dry_run))

    predictions = [outcome for *_, outcome in outcomes if isinstance(outcome, Prediction)]
    refusals = [
        (job, case, outcome)
        for job, case, outcome in outcomes
        if isinstance(outcome, TooLittleData)
    ]
    if not predictions:
        raise refusals[0][2]
    # Cases that share a setup predict it alike.
    rows = list({_identity(row): row for each in predictions for row in each.rows}.values())
    on_devices = list(devices.predict(rows, plan.devices))
    left_out = [f"{describe_job(job, case.params)}: {why.message}" for job, case, why in refusals]
    left_out += [
        f"{each.scheme} {format_params(each.params)}: {each.reason}" for each in plan.skipped
    ]

    view: list[Block] = []
    if options.format == "json":
        print_json([export_row(row) for row in (*rows, *on_devices)])
    else:
        view += [block for each in predictions for block in prediction_view(each)]
        view += [*devices_view(on_devices), Notes("Notes", fairness_notes(rows), "warn")]
    print_view([*view, Notes("Not predicted", left_out)], stderr=options.format == "json")
    return 1 if refusals else 0


def _identity(row: Row) -> object:
    return row.card.name, row.curve, row.operation, row.metric, frozenset(row.params.items())
