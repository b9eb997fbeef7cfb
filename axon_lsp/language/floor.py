"""Which confidence floor an anchor holds a text to. The checks, the editor and the runtime all ask here."""

from typing import TypeVar

FLOOR_RULE = "confidence_floor"
"""Both the grounding rule, and the anchor's field that states the floor."""
PERSONA_FLOOR = "confidence_threshold"

T = TypeVar("T")


def inherits_floor(require: str | None, stated: object | None) -> bool:
    """An anchor that requires a floor but states none takes that of the persona of its `run`. No other does."""
    return require == FLOOR_RULE and stated is None


def floor_in_force(require: str | None, stated: T | None, of_persona: T | None) -> T | None:
    return of_persona if inherits_floor(require, stated) else stated
