"""The demo's players, games and parties. Nobody here exists."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from league.models import Game

REGULARS = (
    *("Fox", "Moth", "Wren", "Pike", "Lynx", "Crow", "Newt", "Hare", "Otter", "Badger"),
    *("Heron", "Gecko", "Raven", "Stoat", "Viper", "Finch", "Bison", "Koi", "Mantis", "Puffin"),
    *("Night Owl", "Émeu", "Yak", "Sleepy Salamander"),
)
LONG_GONE = ("Dodo", "Mammoth", "Quagga")  # came to the first two parties only
NEWCOMERS = ("Cub", "Tadpole", "Hatchling")  # here for the first time today
IMPROVER = "Moth"  # starts as a beginner, and is better at every party
EVERYONE = REGULARS + LONG_GONE + NEWCOMERS

# At the running party.
HERE = (*REGULARS[:16], REGULARS[-1], *NEWCOMERS[:2])
AWAY = (*REGULARS[16:19], NEWCOMERS[2])
PLAYING_AT_HOME = REGULARS[17:23]


@dataclass(frozen=True)
class DemoGame:
    name: str
    shape: str
    line_ups: tuple[tuple[int, ...], ...]  # the team sizes that it is played with
    per_day: int
    noise: float = 150  # more than the simulator's usual, as games among friends have
    points_to_win: int = 0  # 0 for a game without scores
    first_side_bonus: float = 0  # in points of skill
    roles: tuple[str, ...] = ()  # what players play as
    has_stats: bool = False
    settings: Mapping[str, Any] = field(default_factory=dict)


HANDICAP, POSITION = "One hand", "Keeper"
IN_GAME_NAMES = {"xX_F0x_Xx": "Fox", "[NITE] Hoot": "Night Owl", "Training Dummy": None}
STRANGERS = ("Player One", "Player Two")  # on the game server
RANKERS = ("Wren", "Pike", "Otter", "Koi")
MAIN_GAME = DemoGame(
    "Castle Siege",
    Game.Shape.TEAMS,
    ((5, 5), (5, 5), (6, 5), (5, 4), (4, 4)),
    per_day=9,
    roles=("Knight", "Archer", "Healer", "Sapper"),
    has_stats=True,
    settings={
        "emblem": "castle",
        "max_team_size": 6,
        "maps": ["Cliffside", "Moat", "Old Keep", "Winter Pass"],
        "score_label": "Kills",
        "played_as_label": "Class",
    },
)
GAMES = (
    MAIN_GAME,
    DemoGame(
        "Foosball",
        Game.Shape.DUEL,
        ((1, 1),),
        per_day=20,
        noise=200,
        points_to_win=10,
        settings={"emblem": "ball", "queue_size": 2, "handicaps": {HANDICAP: "medium"}},
    ),
    DemoGame(
        "Kart Racing",
        Game.Shape.FREE_FOR_ALL,
        ((1,) * 4,),
        per_day=8,
        noise=170,
        settings={"seats": 4},
    ),
    DemoGame(
        "Flood Rescue",
        Game.Shape.CO_OP,
        ((3,), (4,)),
        2,
        settings={"maps": ["Easy", "Hard", "Heroic"], "seats": 4},
    ),
    DemoGame(
        "Werewolf",
        Game.Shape.HIDDEN_ROLES,
        ((6, 2), (7, 3)),
        per_day=3,
        noise=400,
        first_side_bonus=-450,
        settings={"side_names": ["Village", "Werewolves"]},
    ),
    DemoGame(
        "Rocket Arena",
        Game.Shape.TEAMS,
        ((2, 2), (3, 3)),
        5,
        settings={"emblem": "rocket", "rating_system": "mmr", "positions": {POSITION: 1}},
    ),
    DemoGame(
        "Quiz",
        Game.Shape.TEAMS,
        ((3, 3, 3), (4, 4)),
        per_day=3,
        settings={"emblem": "cards", "rating_system": "elo", "hide_ratings": True},
    ),
)


class Party(NamedTuple):
    name: str
    days_ago: int
    days: int


PAST_PARTIES = (
    Party("Garage LAN", 480, 2),
    Party("Cabin Weekend", 385, 2),
    Party("Attic LAN", 270, 2),
    Party("Lakeside LAN", 160, 2),
    Party("Rainy Sunday", 75, 1),
    Party("Basement LAN", 21, 2),
)
RUNNING_PARTY = "Demo LAN"
TOURNAMENT_GAME = "Rocket Arena"
SECOND_SEASON_DAYS_AGO = 200
