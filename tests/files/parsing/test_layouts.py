"""Invented files, each as some group might keep it. `Fox+Zoë > Moth` is who beat whom."""

import json
from itertools import groupby
from pathlib import Path

import pytest

from league.core.refusal import Refusal
from league.files.parsing.fingerprints import digest_rows, fingerprint_record
from league.files.parsing.options import ReadOptions
from league.files.parsing.roles import parse_role
from tests.match_files import read_matches

PAIRS = ["Fox+Zoë > Moth+Pike", "Pike+Zoë > Fox+Moth", "Fox+Wren > Pike+Zoë"]
DUELS = ["Fox > Moth", "Zoë > Moth", "Fox > Zoë"]
WITH_DRAW = ["Fox > Moth", "Zoë > Moth", "Fox = Zoë"]
RACES = ["Fox > Moth > Zoë", "Zoë > Fox > Moth", "Moth > Fox"]

FILES = {
    "german winners and losers": (
        PAIRS,
        """Datum;Sieger;Verlierer;Bemerkung
        14.03.25;Fox & Zoë;Moth & Pike;knapp
        15.03.25;Zoë & Pike;Fox & Moth;
        16.03.25;Wren & Fox;Pike & Zoë;""",
    ),
    "losers first": (DUELS, "Perdant,Gagnant\nMoth,Fox\nMoth,Zoë\nZoë,Fox"),
    "winning and losing team with scores": (
        PAIRS,
        """Game #,Winning team,Losing team,Losing score,Winning score,Map,MVP
        1,Fox/Zoë,Moth/Pike,7,10,Dust,Fox
        2,Zoë/Pike,Fox/Moth,4,10,Nuke,Pike
        3,Wren/Fox,Pike/Zoë,9,10,Dust,Zoë""",
    ),
    "seats of winners and losers": (
        PAIRS,
        "W1,W2,L1,L2\nFox,Zoë,Moth,Pike\nZoë,Pike,Fox,Moth\nWren,Fox,Pike,Zoë",
    ),
    "merged headings": (
        PAIRS,
        "Winners,,Losers,\nFox,Zoë,Moth,Pike\nZoë,Pike,Fox,Moth\nWren,Fox,Pike,Zoë",
    ),
    "two header rows": (
        PAIRS,
        """,Red,,,Blue,,
        Date,Attack,Defence,Goals,Attack,Defence,Goals
        2025-03-04,Fox,Zoë,10,Moth,Pike,7
        2025-03-04,Fox,Moth,4,Zoë,Pike,10
        2025-03-05,Wren,Fox,10,Pike,Zoë,9""",
    ),
    "colours and positions": (
        PAIRS,
        """red_offense,blue_offense,red_defense,blue_defense,blue_score,red_score
        Fox,Moth,Zoë,Pike,7,10
        Fox,Zoë,Moth,Pike,10,4
        Wren,Pike,Fox,Zoë,9,10""",
    ),
    "team and player numbers": (
        PAIRS,
        """Team 1 Player 1,Team 1 Player 2,Team 2 Player 1,Team 2 Player 2,Winner
        Fox,Zoë,Moth,Pike,Team 1
        Fox,Moth,Zoë,Pike,Team 2
        Wren,Fox,Pike,Zoë,team 1""",
    ),
    "short seat headings": (
        PAIRS,
        """t1p1,t1p2,t2p1,t2p2,s1,s2
        Fox,Zoë,Moth,Pike,10,7
        Fox,Moth,Zoë,Pike,4,10
        Wren,Fox,Pike,Zoë,10,9""",
    ),
    "four players and two scores": (
        PAIRS,
        """player1,player2,player3,player4,score1,score2
        Fox,Zoë,Moth,Pike,10,7
        Fox,Moth,Zoë,Pike,4,10
        Wren,Fox,Pike,Zoë,10,9""",
    ),
    "partner and opponents": (
        PAIRS,
        """Player,Partner,Opponent 1,Opponent 2,Result
        Fox,Zoë,Moth,Pike,Won
        Fox,Moth,Zoë,Pike,Lost
        Wren,Fox,Pike,Zoë,Won""",
    ),
    "unknown words with scores between": (
        PAIRS,
        """Uimhir\tLá\tAbhaile\tCúil\tCúilíní\tAs baile
        1\t2025-03-04\tFox, Zoë\t10\t7\tMoth, Pike
        2\t2025-03-04\tFox, Moth\t4\t10\tZoë, Pike
        3\t2025-03-05\tWren, Fox\t10\t9\tPike, Zoë""",
    ),
    "unknown words for seats": (
        PAIRS,
        """Gorri 1;Gorri 2;Urdin 1;Urdin 2;Irabazlea
        Fox;Zoë;Moth;Pike;Gorri
        Fox;Moth;Zoë;Pike;Urdin
        Wren;Fox;Pike;Zoë;Gorri""",
    ),
    "unknown word for the winner": (
        DUELS,
        "Unua,Dua,Venkinto\nFox,Moth,Fox\nMoth,Zoë,Zoë\nFox,Zoë,Fox",
    ),
    "scores outrank a column of who served": (
        DUELS,
        "A,B,Opener,Pts A,Pts B\nFox,Moth,Moth,11,3\nMoth,Zoë,Moth,5,11\nFox,Zoë,Fox,11,9",
    ),
    "home and away with a scoreline": (
        WITH_DRAW,
        "Heim;Gast;Ergebnis\nFox;Moth;3:1\nMoth;Zoë;10:12\nFox;Zoë;2:2",
    ),
    "scorelines that look like times": (
        DUELS,
        "Kotona;Muualla;Lukemat\nFox;Moth;21:15\nMoth;Zoë;19:21\nFox;Zoë;21:12",
    ),
    "home, draw or away": (WITH_DRAW, "HomeTeam,AwayTeam,FTR\nFox,Moth,H\nMoth,Zoë,A\nFox,Zoë,D"),
    "1 X 2": (WITH_DRAW, "Local,Visitante,Resultado\nFox,Moth,1\nMoth,Zoë,2\nFox,Zoë,X"),
    "1 0 2": (WITH_DRAW, "p1,p2,winner\nFox,Moth,1\nMoth,Zoë,2\nFox,Zoë,0"),
    "chess": (WITH_DRAW, "White,Black,Result\nFox,Moth,1-0\nMoth,Zoë,0-1\nFox,Zoë,½-½"),
    "chess points": (WITH_DRAW, "White,Black,Result\nFox,Moth,1\nMoth,Zoë,0\nFox,Zoë,0.5"),
    "sets": (
        DUELS,
        """Player A,Player B,Set 1,Set 2,Set 3
        Fox,Moth,1-11,11-9,11-9
        Moth,Zoë,11-2,9-11,10-12
        Fox,Zoë,11-3,11-4,""",
    ),
    "second side won": (
        DUELS,
        "radiant,dire,dire_win\nFox,Moth,FALSE\nMoth,Zoë,TRUE\nFox,Zoë,FALSE",
    ),
    "a draw column": (WITH_DRAW, "winner,loser,draw\nFox,Moth,\nZoë,Moth,no\nFox,Zoë,yes"),
    "sides, winner and loser": (
        WITH_DRAW,
        "Player 1,Player 2,Winner,Loser\nFox,Moth,Fox,Moth\nMoth,Zoë,Zoë,Moth\nFox,Zoë,Tie,Tie",
    ),
    "factions beside the players": (
        DUELS,
        """Player 1,Army 1,Player 2,Army 2,Winner,Elo 1,Elo 2
        Fox,Orcs,Moth,Elves,Fox,1500,1510
        Moth,Elves,Zoë,Orcs,Zoë,1490,1400
        Fox,Elves,Zoë,Orcs,Fox,1520,1420""",
    ),
    "team names beside the line-ups": (
        PAIRS,
        """Team A,Players A,Team B,Players B,Winner
        Owls,"Fox, Zoë",Bats,"Moth, Pike",Owls
        Bats,"Fox, Moth",Owls,"Zoë, Pike",Owls
        Cats,"Wren, Fox",Owls,"Pike, Zoë",Cats""",
    ),
    "the winner repeats a line-up": (
        PAIRS,
        """Équipe 1;Équipe 2;Vainqueur
        Fox et Zoë;Moth et Pike;Fox et Zoë
        Fox et Moth;Zoë et Pike;Zoë et Pike
        Wren et Fox;Pike et Zoë;Wren et Fox""",
    ),
    "names parted by spaces": (
        PAIRS,
        "winners,losers\nFox Zoë,Moth Pike\nZoë Pike,Fox Moth\nWren Fox,Pike Zoë",
    ),
    "printed lists": (
        PAIRS[:2],
        """,team_a,team_b,score_a,score_b
        0,"['Fox', 'Zoë']","['Moth', 'Pike']",2,1
        1,"['Fox', 'Moth']","['Zoë', 'Pike']",0,1""",
    ),
    "names that hold separators": (
        ["AC/DC > Red Fox", "Trinidad and Tobago > Moth", "Moth > R&B", "Red Fox > Red Kite"],
        "winner,loser\nAC/DC,Red Fox\nTrinidad and Tobago,Moth\nMoth,R&B\nRed Fox,Red Kite",
    ),
    "surname first": (
        ["Fox, Red > Moth, Grey", "Moth, Grey > Wren, Brown"],
        "Player 1;Player 2;Score\nFox, Red;Moth, Grey;3-1\nWren, Brown;Moth, Grey;0-3",
    ),
    "names that are words or numbers": (
        ["Victor > P1", "Victor > 007", "P1 > Victor"],
        "winner,loser\nVictor,P1\nVictor,007\nP1,Victor",
    ),
    "numbered players": (["1 > 2", "3 > 1"], "winner_id,loser_id\n1,2\n3,1"),
    "no header": (
        DUELS,
        "2025-03-04,Fox,Moth,3,1\n2025-03-04,Moth,Zoë,0,2\n2025-03-05,Fox,Zoë,5,4",
    ),
    "no header and a verb": (DUELS, "Fox\tbeat\tMoth\nZoë\tbeat\tMoth\nFox\tbeat\tZoë"),
    "one match": (PAIRS[:1], 'Nosotros,Ellos,GF,GC\n"Fox, Zoë","Moth, Pike",3,1'),
    "titles, a repeated header and a total": (
        DUELS,
        """Office ladder,,,,
        Exported,2025-04-01,,,

        Date,Player 1,Player 2,Score 1,Score 2
        2025-03-04,Fox,Moth,3,1
        Day two,,,,
        Date,Player 1,Player 2,Score 1,Score 2
        2025-03-05,Moth,Zoë,0,2
        ,Fox,Zoë,5,4
        2025-03-06,,,,
        Total,,,8,7""",
    ),
    "standings to the right": (
        DUELS,
        "Winner,Loser,,Player,Wins\nFox,Moth,,Fox,2\nZoë,Moth,,Zoë,1\nFox,Zoë,,Moth,0",
    ),
    "a podium": (RACES, "Race,1st,2nd,3rd\n1,Fox,Moth,Zoë\n2,Zoë,Fox,Moth\n3,Moth,Fox,"),
    "a numbered podium": (RACES, "Platz 1;Platz 2;Platz 3\nFox;Moth;Zoë\nZoë;Fox;Moth\nMoth;Fox;-"),
    "a finishing order": (
        RACES,
        "no,order\n1,Fox > Moth > Zoë\n2,Zoë > Fox > Moth\n3,Moth > Fox",
    ),
    "players and a winner": (
        ["Fox > Moth = Zoë", "Zoë > Fox = Moth"],
        'players,winner\n"Fox, Moth, Zoë",Fox\n"Fox, Moth, Zoë",Zoë',
    ),
    "seats with their own scores": (
        RACES,
        """Player 1,Score 1,Player 2,Score 2,Player 3,Score 3
        Fox,90,Moth,80,Zoë,70
        Fox,60,Moth,50,Zoë,99
        Fox,10,Moth,20,,""",
    ),
    "a column for each player's score": (
        RACES,
        "Date,Game,Fox,Moth,Zoë\n2025-03-04,Catan,10,8,7\n2025-03-04,Catan,9,3,10\n2025-03-05,Go,4,9,",
    ),
    "a column for each player's place": (RACES, "#,Fox,Moth,Zoë\n1,1,2,3\n2,2,3,1\n3,2,1,"),
    "a column for each player's result": (
        PAIRS,
        "Fox,Moth,Zoë,Pike,Wren\nW,L,W,L,\nL,L,W,W,\nW,,L,L,W",
    ),
    "a column for each player's team": (
        PAIRS,
        "Fox,Moth,Zoë,Pike,Wren,Winner\nA,B,A,B,,A\nA,A,B,B,,B\nA,,B,B,A,A",
    ),
    "rows with victory and defeat": (
        PAIRS[:2],
        """Partie;Joueur;Résultat
        1;Fox;V
        1;Zoë;V
        1;Moth;D
        1;Pike;D
        2;Fox;D
        2;Moth;D
        2;Zoë;V
        2;Pike;V""",
    ),
    "rows with teams and personal goals": (
        PAIRS[:2],
        """id,match_id,player_id,player_name,team,goals
        1,a7,11,Fox,red,2
        2,a7,12,Zoë,red,2
        3,a7,13,Moth,blue,3
        4,a7,14,Pike,blue,0
        5,b2,11,Fox,red,1
        6,b2,13,Moth,red,0
        7,b2,12,Zoë,blue,0
        8,b2,14,Pike,blue,2""",
    ),
    "rows that name the winning team": (
        PAIRS[:2],
        """Game,Name,Team,Winning team
        1,Fox,1,1
        1,Zoë,1,1
        1,Moth,2,1
        1,Pike,2,1
        2,Fox,1,2
        2,Moth,1,2
        2,Zoë,2,2
        2,Pike,2,2""",
    ),
    "rows with a draw between teams": (
        ["Fox+Zoë = Moth+Pike"],
        "match,player,side,outcome\n1,Fox,A,draw\n1,Moth,B,draw\n1,Zoë,A,draw\n1,Pike,B,draw",
    ),
    "rows in unknown words": (
        RACES,
        """Ludo,Ludanto,Loko
        1,Fox,1
        1,Moth,2
        1,Zoë,3
        2,Fox,2
        2,Moth,3
        2,Zoë,1
        3,Fox,2
        3,Moth,1""",
    ),
    "rows with ones and zeros": (
        DUELS,
        "Kiu,Ludo,Venkis\nFox,1,1\nMoth,1,0\nMoth,2,0\nZoë,2,1\nFox,3,1\nZoë,3,0",
    ),
    "rows sorted by player": (
        DUELS,
        "player,match,won\nFox,1,true\nFox,3,true\nMoth,1,false\nMoth,2,false\nZoë,2,true\nZoë,3,false",
    ),
    "rows whose numbers start again each day": (
        DUELS,
        """date,game,player,points
        2025-03-04,1,Fox,9
        ,,Moth,3
        ,2,Moth,1
        ,,Zoë,2
        2025-03-05,1,Fox,7
        ,,Zoë,6""",
    ),
    "rows parted by empty lines": (
        DUELS,
        "player,place\nFox,1\nMoth,2\n\nZoë,1\nMoth,2\n\nFox,1\nZoë,2",
    ),
    "rows of whole teams": (
        PAIRS[:2],
        """match,players,score
        1,"Fox, Zoë",10
        1,"Moth, Pike",7
        2,"Fox, Moth",4
        2,"Zoë, Pike",10""",
    ),
    "rows from both players' points of view": (
        DUELS[:2],
        "game,player,opponent,result\n1,Fox,Moth,W\n1,Moth,Fox,L\n2,Moth,Zoë,L\n2,Zoë,Moth,W",
    ),
    "a sentence for the winner": (DUELS[:2], "A,B,Won by\nFox,Moth,Fox won\nMoth,Zoë,Side B"),
    "names joined by a word": (PAIRS[:1], "Winner(s),Loser(s)\nFox and Zoë,Moth and Pike"),
    "captains beside their teams": (
        PAIRS[:2],
        """Captain A,Team A,Captain B,Team B,Score A,Score B
        Fox,"Fox, Zoë",Moth,"Moth, Pike",3,1
        Fox,"Moth, Fox",Pike,"Pike, Zoë",0,1""",
    ),
    "seats and a winning pair": (
        PAIRS[:2],
        """Spieler 1;Spieler 2;Spieler 3;Spieler 4;Sieger
        Fox;Zoë;Moth;Pike;Fox & Zoë
        Fox;Moth;Zoë;Pike;Zoë & Pike""",
    ),
    "from the winner to the last": (
        RACES,
        "Winner,Second,Last\nFox,Moth,Zoë\nZoë,Fox,Moth\nMoth,,Fox",
    ),
    "rows of a scoreboard": (
        PAIRS[:2],
        """player,game_id,w/l,champ,k,d,a,cs
        Fox,1,w,Bard,9,6,14,213
        Zoë,1,w,Imp,4,3,27,32
        Moth,1,l,Monk,13,8,18,228
        Pike,1,l,Axe,1,9,1,209
        Fox,2,l,Imp,5,12,21,196
        Moth,2,l,Bard,11,9,12,231
        Zoë,2,w,Axe,2,1,3,40
        Pike,2,w,Monk,7,2,9,150""",
    ),
    "clubs beside their players": (
        PAIRS[:2],
        """Home,Away,Home players,Away players,Winner
        Owls,Bats,"Fox, Zoë","Moth, Pike",Owls
        Bats,Owls,"Fox, Moth","Zoë, Pike",Owls""",
    ),
    "colours by turns": (PAIRS[:1], "Red 1,Blue 1,Red 2,Blue 2,Score\nFox,Moth,Zoë,Pike,3-1"),
    "positions by turns": (
        PAIRS[:1],
        "Attack 1,Attack 2,Defence 1,Defence 2,Score\nFox,Moth,Zoë,Pike,3-1",
    ),
    "vs between the sides": (DUELS[:2], "Home,vs,Away,Score\nFox,vs,Moth,3-1\nMoth,vs,Zoë,0-2"),
    "line-ups of shirt numbers": (
        ["1+2 > 3+4", "2+4 > 1+3"],
        'Team A,Team B,Goals A,Goals B\n"1, 2","3, 4",6,1\n"1, 3","2, 4",0,2',
    ),
    "players whose names are headings too": (
        ["Nick > Victoria > Fox", "Fox > Nick"],
        "Fox,Nick,Victoria\n32,60,45\n58,41,",
    ),
    "json with other keys": (
        PAIRS[:2],
        """{"league": "x", "games": [
        {"red": {"players": ["Fox", "Zoë"], "score": 10},
         "blue": {"players": ["Moth", "Pike"], "score": 7}},
        {"red": {"players": ["Fox", "Moth"], "score": 4},
         "blue": {"players": ["Zoë", "Pike"], "score": 10}}]}""",
    ),
    "json lines of winners and losers": (
        DUELS[:2],
        '{"winner": "Fox", "loser": "Moth"}\n\n{"loser": "Moth", "winner": "Zoë"}',
    ),
    "json from a chat message": (DUELS[:1], '```json\n[{"winner": "Fox", "loser": "Moth"}]\n```'),
    "json lists keep each name whole": (
        ["Fox, Red > Moth + Wren"],
        '[{"winner": ["Fox, Red"], "loser": ["Moth + Wren"], "win_probability": 0.7}]',
    ),
}


def read(text, **options):
    data = "\n".join(line.lstrip(" ") for line in text.splitlines()).encode()
    return read_matches(data, "results", ReadOptions(**options))


def summarise(record):
    sides = sorted(zip(record.ranks, ("+".join(sorted(t)) for t in record.teams), strict=True))
    places = groupby(sides, key=lambda side: side[0])
    return " > ".join(" = ".join(team for _, team in tied) for _, tied in places)


@pytest.mark.parametrize("name", FILES)
def test_a_layout_is_recognised(name):
    expected, text = FILES[name]
    assert [summarise(record) for record in read(text).records] == expected


def test_the_same_rows_keep_the_fingerprints_that_earlier_imports_stored():
    stored = json.loads(Path(__file__).with_name("fingerprints.json").read_text())
    records = {name: read(FILES[name][1]).records for name in stored}
    assert {name: digest_rows(map(fingerprint_record, records[name])) for name in stored} == stored


def test_scores_follow_their_sides_and_notes_are_kept():
    first = read(FILES["winning and losing team with scores"][1]).records[0]
    assert first.scores == (10, 7)
    assert read(FILES["german winners and losers"][1]).records[0].note == "knapp"
    assert read(FILES["rows with teams and personal goals"][1]).records[0].scores == (4, 3)


def test_other_numbers_beside_winners_and_losers_are_not_scores():
    assert read("winner,loser,pizzas,lag\nFox,Moth,2,40").records[0].scores is None


def test_the_winner_column_outranks_the_scores():
    [record] = read("a,b,score a,score b,winner\nFox,Moth,-8,-7,a").records
    assert (record.ranks, record.scores) == ((1, 2), (-8, -7))


def test_a_low_score_can_win():
    text = "a,b,score a,score b\nFox,Moth,70,72"
    assert read(text, low_score_wins=True).records[0].ranks == (1, 2)


def test_two_sides_under_unknown_words_are_asked_about_and_can_be_assigned():
    text = "Chumps,Legends\nMoth,Fox\nMoth,Zoë\nZoë,Fox"
    with pytest.raises(Refusal, match="No column says who won"):
        read(text)
    roles = {"legends": parse_role("winners"), "1": parse_role("losers")}
    assert [summarise(record) for record in read(text, roles=roles).records] == DUELS


def test_every_bad_row_is_listed_by_its_number_in_the_file():
    with pytest.raises(Refusal) as refused:
        read(
            """Spring LAN

            date,team a,team b,score a,score b
            2025-03-04,Fox,Moth,3,1
            2025-02-30,Fox,Moth,3,1
            2025-03-04,Fox,fox,3,1
            2025-03-04,Fox,,3,1
            2025-03-04,Fox,Moth,three,1
            2025-03-04,Fox,Moth,,
            2025-03-04,Moth,Fox,2,1"""
        )
    assert str(refused.value).splitlines() == [
        'Row 5: "2025-02-30" is not a date. Write it as 2025-03-14.',
        "Row 6: Fox is on both sides.",
        'Row 7: There are no players under "team b".',
        'Row 8: The score "three" is not a number.',
        "Row 9: There is no result: give the winner, or a score for every side.",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("winners,losers\nFox,Moth\nFox,Zoë,Moth,Pike", "Row 3: It has more cells"),
        ("p1,p2,winner\nFox,Moth,Fox\nFox,Moth,Wren\nFox,Moth,Moth", 'Row 3: The winner "Wren"'),
        ("p1,p2,winner\nFox,Moth,1\nFox,Moth,0", 'Row 3: The winner "0"'),
        ("match,player,result\n1,Fox,w\n1,Moth,l\n1,fox,l", '4: "fox" is in this match twice'),
        ("match,player,result\n1,Fox,w\n1,Moth,l\n2,Fox,w", "Row 4: This match has only one side"),
        ("match,player,result\n1,Fox,w\n1,Moth,w", "Row 2: Everyone won"),
        ("match,player,result\n1,Fox,w\n1,Moth,\n1,Zoë,l", "Row 3: .*Moth"),
        ("match,player,result\n1,Fox,d\n1,Moth,d\n1,Zoë,d\n1,Pike,d", "Add a team column"),
        ("match,player,place\n1,Fox,1\n1,Moth,2\n1,Zoë,last", 'Row 4: The place "last"'),
        (
            "a,b,score a,score b,winner\nFox,Moth,(8),(7),a\nFox,Moth,3,3,b",
            '"score a" could say who won',
        ),
        ("Fox,Moth,Fox\n30,41,52\n35,28,60", "Fox has two columns"),
        ("Chumps,Legends,Snacks\nFox,Moth,crisps\nMoth,Fox,pizza", "No column says who won"),
        ("a,b,overtime\nFox,Moth,yes\nMoth,Fox,no", "No column says who won"),
        ("player,skill\nFox,12\nMoth,9\nZoë,3", "not clear which columns"),
        ("Player,Wins,Losses\nFox,12,3\nMoth,9,4\nZoë,3,9", "not clear which columns"),
        ("date,winner,loser", "no matches"),
        ('{"teams": [["Fox"], ["Moth"]], "ranks": [1, 2]}\n{"teams": ', "Row 2: .* not valid JSON"),
        ('[{"winner": ["Fox"], "loser": ["Moth"], "win_probability": 7}]', "Row 1: .*probability"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)
