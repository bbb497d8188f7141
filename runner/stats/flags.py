"""What each flag on a measurement means, and what to do about it."""

from typing import NamedTuple


class Flag(NamedTuple):
    mark: str  # stands for the flag in a table
    meaning: str
    remedy: str


SAMPLING_FLAGS = {
    "noisy": Flag(
        "~",
        "the interval is wider than 10% each way, or many samples are outliers",
        "Close other programs, or use profile=precise.",
    ),
    "preempted": Flag(
        "!",
        "the process had the CPU for under 90% of the time",
        "Close other programs, or use workers=1.",
    ),
    "drift": Flag(
        "^",
        "the speed changed by over 5% within a round",
        "Let the machine cool, and fix its clock with the performance governor.",
    ),
    "few_samples": Flag(
        "?",
        "under 6 samples, so there is no interval",
        "Use profile=precise, which gives slow operations more time.",
    ),
    "one_process": Flag(
        "'",
        "under 6 rounds, so the interval leaves out how processes differ",
        "Use a profile with more rounds and time: standard, or else precise.",
    ),
}
# The others come from a workload, in any one round, or from a prediction.
FLAGS = SAMPLING_FLAGS | {
    "saturated": Flag(
        "+",
        "requests came faster than they were served, so latency grows for as long as they do",
        "This is the latency of one burst: keep rate below capacity.",
    ),
    "late": Flag(
        "<",
        "this host relayed messages later than the network would, by over 5% of the latency",
        "Close other programs, or use fewer nodes or longer delays.",
    ),
    "scaled": Flag(
        "=",
        "a step that repeats for many like inputs was timed on a few of them, and multiplied",
        "A smaller case times all of them.",
    ),
    "other_machine": Flag(
        "%",
        "the run's nodes had died, so it was measured on one with another CPU or other software",
        "Restart the first nodes, and run the spec again with resume=true.",
    ),
    "assumed": Flag(
        "@",
        "it rests on a figure that the device profile only assumes",
        "Measure the device with `pairbench device`.",
    ),
    "no_precomputation": Flag(
        "&",
        "the precomputation does not fit the device, so the time is without it",
        "Choose a device with more memory.",
    ),
    "does_not_fit": Flag(
        ">",
        "the device lacks the memory to run it at all",
        "Choose smaller parameters or another scheme.",
    ),
}


def describe_flag(name: str) -> Flag:
    """A file from a later version may hold flags that this one does not know."""
    return FLAGS.get(name, Flag("#", "a flag from a later version", "Upgrade pairbench."))
