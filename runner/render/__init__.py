"""A view as terminal text, CSV, LaTeX, HTML or a figure. It presents, and computes nothing."""

__all__ = ["data", "figure", "latex", "report", "terminal"]
