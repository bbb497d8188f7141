"""Tables, charts and wording as neutral data, for every renderer, the API and the pages."""

__all__ = [
    "answer",
    "blocks",
    "cards",
    "charts",
    "curves",
    "difference",
    "floors",
    "headlines",
    "legend",
    "operations",
    "palette",
    "papers",
    "predictions",
    "published",
    "run",
    "scheme_page",
    "show",
    "table",
    "terms",
    "text",
]
