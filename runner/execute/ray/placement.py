"""Where Ray puts a task or an actor."""

from typing import Any


def on_node(ray_id: str) -> Any:
    """The scheduling strategy for that node and no other."""
    from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

    return NodeAffinitySchedulingStrategy(ray_id, soft=False)
