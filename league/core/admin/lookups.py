"""From what was typed in a search box or an address to rows."""


def as_id(text: str) -> int:
    """0, which no row has, for anything but a number of sensible size."""
    return int(text) if text.isdecimal() and len(text) < 18 else 0
