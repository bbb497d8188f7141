"""Counts, sizes and times at a workload that was not run, and the floor under a measured time."""

from runner.prediction.floors import Floor, FloorExport, Floors, FloorsExport, find_floors
from runner.prediction.host_prices import EXPERIMENT, host_prices, measured_speeds, primitive_times
from runner.prediction.predicting import (
    FEWEST_SIZES,
    LEAST_SPAN,
    Prediction,
    Quantities,
    TooLittleData,
    predict,
    predict_from,
)
from runner.prediction.scaling import Scaling
from runner.prediction.training_cases import rows_along

__all__ = [
    "EXPERIMENT",
    "FEWEST_SIZES",
    "LEAST_SPAN",
    "Floor",
    "FloorExport",
    "Floors",
    "FloorsExport",
    "Prediction",
    "Quantities",
    "Scaling",
    "TooLittleData",
    "find_floors",
    "host_prices",
    "measured_speeds",
    "predict",
    "predict_from",
    "primitive_times",
    "rows_along",
]
