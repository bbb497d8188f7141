"""Picks the way in which a plugin's keys are made."""

from runner.sdk.workload import Caller

from .keys import DealtKeys, Keys
from .silent.committee import SilentKeys


def keys_for(caller: Caller, index: object = 0) -> Keys:
    """Members that make their own keys need no dealer."""
    return SilentKeys(caller, index) if caller.has("keygen") else DealtKeys(caller, index)
