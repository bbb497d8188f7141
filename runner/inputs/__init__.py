"""Readers for what people type, shared by specs, cards and profiles."""

__all__ = [
    "costs",
    "csv_file",
    "formula",
    "lists",
    "models",
    "needs",
    "policy",
    "quantities",
    "references",
    "text",
    "yaml_file",
]
