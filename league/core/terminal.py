"""Keeps users' text from steering the terminal that shows it."""

import re

CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # all but tab and newline


def spell_out_controls(text: str) -> str:
    """As JSON spells them, so that a JSON document keeps its meaning."""
    return CONTROL_CHARACTER.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
