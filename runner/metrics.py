"""The metrics that pairbench itself reports. A family may add its own, which are not here."""

from typing import NamedTuple


class Metric(NamedTuple):
    unit: str
    title: str
    ranked: bool = False  # less is better, and tables show it
    minor: bool = False  # it comes with every time, and is shown only on request


METRICS = {  # in the order in which they are offered
    "time": Metric("s", "time", ranked=True),
    "size": Metric("B", "size", ranked=True),
    "memory": Metric("B", "memory", minor=True),
    "cpu_time": Metric("s", "CPU time", minor=True),
    "energy": Metric("J", "energy"),
}
RANKED_METRICS = tuple(name for name, metric in METRICS.items() if metric.ranked)
# What is predicted for a device. The unit of the efficiency depends on the operation.
DEVICE_METRICS = ("time", "energy", "energy_efficiency", "memory")
COUNT = "count_"  # with a primitive's name after it, how often one call uses that primitive
MEAN_TIME = "mean_time"  # and the metrics whose names begin so


def counted(metric: str) -> str | None:
    """The primitive whose calls it counts, if any."""
    return metric.removeprefix(COUNT) if metric.startswith(COUNT) else None


def is_minor(metric: str) -> bool:
    return METRICS[metric].minor if metric in METRICS else metric.startswith((COUNT, MEAN_TIME))


def metric_title(metric: str) -> str:
    if primitive := counted(metric):
        return f"{primitive} count"
    return METRICS[metric].title if metric in METRICS else metric
