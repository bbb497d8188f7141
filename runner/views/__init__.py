"""Tables, charts and wording as neutral data, for every renderer, the API and the pages."""

__all__ = [
    "blocks",
    "crossovers",
    "exploring",
    "exponents",
    "extension",
    "legend",
    "network",
    "palette",
    "plots",
    "scheme_page",
    "security",
    "series",
    "summary",
    "table",
    "tables",
    "tabulation",
    "terms",
    "text",
    "ticks",
]
