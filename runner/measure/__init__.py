"""The measuring process. It imports only the standard library, the SDK and the plugins."""

__all__ = [
    "cgroups",
    "failures",
    "host",
    "loading",
    "order",
    "post",
    "process_tree",
    "rendezvous",
    "sampling",
    "seeds",
    "speed",
]
