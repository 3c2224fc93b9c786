"""The site's symbols, as outlines in a square of 24. Each has the one meaning written above it."""

SYMBOLS = {
    # First place at an event, in one of its games or in a tournament.
    "cup": "M7 3h10v7a5 5 0 0 1-10 0zM7 5H3c0 4 2 6 4 6M17 5h4c0 4-2 6-4 6M12 15v6M8 21h8",
    # Second or third place.
    "medal": "M12 10a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zM9 10.5 5 3h4l3 6 3-6h4l-4 7.5",
    # A season's title.
    "laurel": "M11 21C4 18 3 10 7 3M13 21c7-3 8-11 4-18M5.2 8 2 6M5.2 13 2 12M7.5 18l-4 .5"
    "M18.8 8 22 6M18.8 13 22 12M16.5 18l4 .5M5.3 9 9 7M5.8 14 9 11M18.7 9 15 7M18.2 14 15 11",
    # Named the best player of a match.
    "star": "m12 2.5 2.9 6.2 6.6.9-4.8 4.7 1.2 6.7-5.9-3.2L6.1 21l1.2-6.7-4.8-4.7 6.6-.9z",
    # The top of the scoreboard.
    "scorer": "M5 21v-7M12 21V4M19 21V10",
    # The most improved.
    "rise": "m3 18 6-6 4 4 8-9M15 7h6v6",
    # Two who win together.
    "duo": "M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM2 21a7 7 0 0 1 14 0M16 4a3.5 3.5 0 0 1 0 7"
    "M18 15a7 7 0 0 1 4 6",
    # A win against the odds.
    "upset": "M13 2 4 14h7l-1 8 10-13h-7z",
    # Wins in a row.
    "streak": "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-2 1-4 3-6 0 2 1 3 2 3 1-3 0-6 2-10z",
    # The most matches.
    "clock": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 3",
    # A move to a higher division.
    "promoted": "M12 20V5M6 11l6-6 6 6",
    # A fall to a lower division. It never stands beside an emblem.
    "fell": "M12 4v15M6 13l6 6 6-6",
    # TV mode.
    "tv": "M3 5h18v12H3zM8 21h8",
}
