"""The field that offers presets under a game's name, on every form that adds a game."""

from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from league.core.default_names import local_name
from league.games.actions import SIZE_FIELD
from league.games.presets import Preset, list_presets
from league.models import Game


def facts_of(preset: Preset) -> list[tuple[object, object]]:
    game = Game(**preset.settings)
    numbers = filter(None, [game.score_label, *game.stat_names])
    facts = {
        _("Sides"): ", ".join(map(local_name, game.side_names)),
        capfirst(_("largest team")): game.max_team_size,
        capfirst(_("seats")): game.seats,
        _("Difficulty") if preset.shape == Game.Shape.CO_OP else _("Maps"): ", ".join(game.maps),
        _("Players choose"): game.played_as_label,
        _("Scoreboard"): ", ".join(map(local_name, numbers)),
        _("Rules"): not game.allow_draws and _("There are no draws."),
    }
    return [(label, text) for label, text in facts.items() if text]


class PresetInput(forms.HiddenInput):
    template_name = "games/presets.html"

    def __init__(self, name_field: str) -> None:
        super().__init__()
        self.name_field = name_field

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        offers = [
            (preset, preset.settings.get(SIZE_FIELD.get(preset.shape, "")), facts_of(preset))
            for preset in list_presets()
        ]
        own = {"offers": offers, "name_field": self.name_field}
        return super().get_context(name, value, attrs) | own


def preset_field(name_field: str) -> forms.CharField:
    """The form also needs a field `shape`, and can have `team_size`. A preset fills them in."""
    return forms.CharField(required=False, widget=PresetInput(name_field))
