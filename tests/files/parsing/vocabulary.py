"""What people write in their sheets, in English, German and Polish."""

LANGUAGES = range(3)
WORDS = {
    "date": ("Date", "Datum", "Data"),
    "time": ("Time", "Uhrzeit", "Godzina"),
    "match": ("Match", "Partie", "Mecz"),
    "player": ("Player", "Spieler", "Gracz"),
    "team": ("Team", "Mannschaft", "Drużyna"),
    "winner": ("Winner", "Sieger", "Zwycięzca"),
    "loser": ("Loser", "Verlierer", "Przegrany"),
    "result": ("Result", "Ergebnis", "Wynik"),
    "score": ("Score", "Punkte", "Punkty"),
    "goals": ("Goals", "Tore", "Bramki"),
    "team score": ("Team score", "Teamtore", "Wynik drużyny"),
    "place": ("Place", "Platz", "Miejsce"),
    "set": ("Set", "Satz", "Set"),
    "draw": ("draw", "Unentschieden", "remis"),
    "status": ("Status", "Status", "Status"),
    "notes": ("Notes", "Bemerkung", "Uwagi"),
    "played": ("played", "gespielt", "rozegrany"),
    "cancelled": ("cancelled", "abgesagt", "odwołany"),
    "venue": ("Venue", "Ort", "Lokal"),
    "weather": ("Weather", "Wetter", "Pogoda"),
    "referee": ("Referee", "Schiedsrichter", "Sędzia"),
    "served": ("Served first", "Aufschlag", "Serwis"),
    "half-time": ("Half-time", "Halbzeit", "Do przerwy"),
    "row": ("#", "Nr.", "Lp."),
    "tie-break": ("Tiebreak", "Match-Tiebreak", "Tie-break"),
    "penalties": ("Penalties", "Elfmeterschießen", "Karne"),
    "forfeit": ("Forfeited by", "Aufgegeben von", "Poddał"),
    "substitute": ("Substitute", "Ersatz", "Zmiennik"),
    "instead": ("{} for {}", "{} für {}", "{} za {}"),
    "shoot-out": ("{} ({} pens)", "{} ({} i.E.)", "{} (k. {})"),
    "sides": (
        [("Red", "Blue"), ("Home", "Away"), ("Team A", "Team B"), ("Team 1", "Team 2")],
        [("Rot", "Blau"), ("Heim", "Gast"), ("Team A", "Team B")],
        [("Czerwoni", "Niebiescy"), ("Gospodarze", "Goście"), ("Drużyna 1", "Drużyna 2")],
    ),
    "opponents": (
        [("White", "Black"), ("Player 1", "Player 2"), ("Home", "Away")],
        [("Weiß", "Schwarz"), ("Spieler 1", "Spieler 2")],
        [("Białe", "Czarne"), ("Gracz 1", "Gracz 2")],
    ),
    "finishers": (
        ["1st", "2nd", "3rd", "4th", "5th"],
        [f"{place}. Platz" for place in range(1, 6)],
        [f"Miejsce {place}" for place in range(1, 6)],
    ),
    # A win, a loss and a draw.
    "outcomes": (
        ["WLD", "wlt", ("Win", "Loss", "Draw"), ("won", "lost", "tie")],
        ["SNU", ("Sieg", "Niederlage", "Unentschieden")],
        ["WPR", ("wygrana", "przegrana", "remis")],
    ),
}
OTHER_OUTCOMES = [
    "VDN",
    "GPE",
    ("Victoire", "Défaite", "Nul"),
    ("Vittoria", "Sconfitta", "Pareggio"),
]
INVENTED = ["Zorp", "Blick", "Quam", "Snerl", "Fothe", "Drimble", "Yarn", "Plov"]
