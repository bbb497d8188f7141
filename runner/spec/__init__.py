"""From a command line and YAML files to a validated plan."""

__all__ = [
    "cases",
    "describe",
    "estimates",
    "experiments",
    "grids",
    "invocation",
    "needs",
    "plan",
    "points",
    "profiles",
    "specs",
]
