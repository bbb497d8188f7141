"""`pairbench predict`: time, size and memory at a scale that nobody can run."""

from rich.console import Console

from runner.catalog.discovery import load_catalog
from runner.cli.arguments import VerbParser
from runner.cli.progress import describe_job
from runner.cli.supplying import predict_plan
from runner.prediction import Prediction, TooLittleData
from runner.render.data import to_json
from runner.render.terminal.console import make_console, plain, print_notes
from runner.render.terminal.devices import print_predictions
from runner.render.terminal.tables import Cell, fitted_tables
from runner.results import PREPARE, SERVES, Row, devices, fairness_notes
from runner.spec.plan import make_plan
from runner.units import format_interval, format_parameter, format_params, format_value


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

    console = make_console()
    if options.format == "json":
        print(to_json([row.exported() for row in (*rows, *on_devices)]).rstrip("\n"))
        console.stderr = True
    else:
        for prediction in predictions:
            _print(console, prediction)
        print_predictions(console, on_devices)
        print_notes(console, "Notes", fairness_notes(rows), "bold yellow")
    print_notes(console, "Not predicted", left_out)
    return 1 if refusals else 0


def _identity(row: Row) -> object:
    return row.card.name, row.curve, row.operation, row.metric, frozenset(row.params.items())


def _print(console: Console, prediction: Prediction) -> None:
    ray, first = prediction.ray, prediction.rows[0]
    case = format_params(ray.target, ray.card.parameters)
    console.print()
    console.print(plain(" ".join(filter(None, [ray.card.name, first.curve, case])), "bold cyan"))
    sizes = ", ".join(format_parameter(round(size)) for size in prediction.sizes)
    source = f" from {ray.axis}={sizes}" if sizes else ""
    console.print(plain(f"Predicted for {first.host}{source}; not measured."))
    order = [*ray.card.headline, PREPARE]
    for metric in ("time", "size", "memory"):
        grid = [[Cell(plain(text)) for text in (metric, "predicted", "interval")]]
        shown = [row for row in prediction.rows if row.metric == metric and row.operation in order]
        for row in sorted(shown, key=lambda row: order.index(row.operation)):
            name = row.operation + (f" for {row.params[SERVES]}" if SERVES in row.params else "")
            interval = (
                ""
                if row.ci_low == row.ci_high
                else format_interval(row.ci_low, row.ci_high, row.unit)
            )
            grid.append(
                [
                    Cell(plain(text))
                    for text in (name, format_value(row.value or 0, row.unit), interval)
                ]
            )
        for table in fitted_tables(grid, console.width) if shown else []:
            console.print()
            console.print(table)
