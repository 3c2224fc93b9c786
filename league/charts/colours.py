"""A colour is the name of one of the site's custom properties, so it follows the theme."""

TEAM_COLOURS = 8
DIVISION_COLOURS = 5

# A file has no stylesheet beside it, and is likely to end up on white.
FILE_DIVISIONS = ("#a35f2a", "#717d8c", "#c29200", "#0a93b5", "#9440d6")


def team_colour(index: int) -> str:
    return f"team-{index % TEAM_COLOURS}"


def division_colour(index: int, count: int) -> str:
    """Spreads a game's divisions from bronze to master, however many it has."""
    return f"division-{round(index * (DIVISION_COLOURS - 1) / max(count - 1, 1))}"
