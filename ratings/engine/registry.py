"""The rating systems by name. A new one is a module and a line here."""

from collections.abc import Mapping

from ratings.engine.adaptive.system import Adaptive
from ratings.engine.elo import Elo
from ratings.engine.fit import Fit
from ratings.engine.mmr import Mmr
from ratings.engine.protocol import Levels, RatingSystem
from ratings.engine.settings import parse_settings
from ratings.engine.texts import BadInput, Text, gettext_noop

SYSTEMS: dict[str, type[RatingSystem]] = {"adaptive": Adaptive, "elo": Elo, "fit": Fit, "mmr": Mmr}
DEFAULT_SYSTEM = "adaptive"

# Raise this with any change to what a system computes or saves: stored ratings then replay.
ENGINE_VERSION = 7


def create_system(
    name: str, settings: Mapping[str, object] | None = None, levels: Levels | None = None
) -> RatingSystem:
    if name not in SYSTEMS:
        message = gettext_noop('There is no rating system "%(name)s". Choose %(names)s.')
        raise BadInput(Text(message, name=name, names=", ".join(SYSTEMS)), "system")
    system = SYSTEMS[name]
    return system(parse_settings(system.Settings, settings or {}), levels or {})
