"""A colour is the name of one of the site's custom properties, so it follows the theme."""

TEAM_COLOURS = 8
DIVISION_COLOURS = 5

# A file has no stylesheet beside it, and is likely to end up on white.
FILE_PALETTE = {
    "accent": "#0b6bcb",
    "muted": "#5b6472",
    "good": "#157f3c",
    "bad": "#c62f3b",
    "team-0": "#0b6bcb",
    "team-1": "#c75000",
    "team-2": "#157f3c",
    "team-3": "#b0289a",
    "team-4": "#8a6d00",
    "team-5": "#007c89",
    "team-6": "#c62f3b",
    "team-7": "#6046d1",
    "division-0": "#a35f2a",
    "division-1": "#717d8c",
    "division-2": "#c29200",
    "division-3": "#0a93b5",
    "division-4": "#9440d6",
}


def team_colour(index: int) -> str:
    return f"team-{index % TEAM_COLOURS}"


def division_colour(index: int, count: int) -> str:
    """Spreads a game's divisions from bronze to master, however many it has."""
    return f"division-{round(index * (DIVISION_COLOURS - 1) / max(count - 1, 1))}"
