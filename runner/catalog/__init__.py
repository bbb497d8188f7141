"""Finds families and schemes, and builds their plugins."""

__all__ = [
    "cards",
    "curves",
    "discovery",
    "estimator",
    "families",
    "index",
    "locate",
    "moduli",
    "parameters",
    "receiver",
    "scaffold",
    "schemes",
    "vocabulary",
]
