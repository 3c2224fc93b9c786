"""The features, and the modules that the site loads from each."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

FEATURES = (
    "accounts",
    "roster",
    "games",
    "discipline",
    "faces",
    "matches",
    "party",
    "joining",
    "teams",
    "rankings",
    "roles",
    "votes",
    "pictures",
    "queues",
    "substitutes",
    "hosts",
    "members",
    "moderation",
    "webhooks",
    "backups",
    "tournaments",
    "files",
    "servers",
    "history",
    "lab",
    "seasons",
    "calls",
    "dashboard",
    "players",
)


def load_from_features(module: str) -> list[ModuleType]:
    """Imports the module of that name, such as `urls`, from every feature that has one."""
    names = (f"league.{feature}.{module}" for feature in FEATURES)
    return [import_module(name) for name in names if find_spec(name)]
