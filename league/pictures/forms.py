"""What a person says about a picture: who is who, which columns count, and the numbers."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from league.core.default_names import local_name
from league.core.forms import NumberField, cleaned, optional_name
from league.core.numbers import write_number
from league.core.picture_columns import IGNORED, PLAYED_AS, SCORE, STAT, ColumnUse
from league.models import Game
from league.pictures.columns import written_out
from league.pictures.engine.board import Cell
from league.pictures.proposal import Line, Proposal
from league.pictures.queries import value_of

SAMPLES = 3


def label_of(use: ColumnUse, game: Game) -> str:
    if use.kind == SCORE:
        return local_name(game.score_label or use.name or "Score")
    return game.played_as_heading if use.kind == PLAYED_AS else local_name(use.name)


class WhoForm(forms.Form):
    player = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)

    def __init__(self, proposal: Proposal, line: Line, **sent: Any) -> None:
        initial = {"player": line.player and line.player.pk}
        super().__init__(initial=initial, prefix=f"row{line.number}", **sent)
        self.line = line
        field: Any = self.fields["player"]
        field.label = _("Who is “%(name)s”?") % {"name": line.row.name}
        players = dict.fromkeys([*proposal.missing, *proposal.players])
        field.choices = [("", _("Nobody in this match")), *((p.pk, p.name) for p in players)]


class ColumnForm(forms.Form):
    kind = forms.ChoiceField()
    name = optional_name(widget=forms.TextInput({"list": "stat-names", "autocomplete": "off"}))

    def __init__(self, proposal: Proposal, index: int, use: ColumnUse, **sent: Any) -> None:
        column, game = proposal.board.columns[index], proposal.card.game
        initial = {"kind": use.kind, "name": use.name or written_out(use.heading)}
        super().__init__(initial=initial, prefix=f"column{index}", **sent)
        self.heading = use.heading
        cells = (row.cells[index] for row in proposal.board.rows)
        self.samples = [cell.text for cell in cells if cell.text][:SAMPLES]
        self.named_kinds = [STAT] if game.score_label else [STAT, SCORE]
        kinds = {IGNORED: _("Leave it out")}
        if not column.is_number:
            kinds[PLAYED_AS] = label_of(ColumnUse("", PLAYED_AS), game)
        elif game.score_label:
            kinds[SCORE] = _("Main score: %(name)s") % {"name": game.score_heading}
        else:
            kinds[SCORE] = _("Main score")
        if column.is_number:
            kinds[STAT] = _("Further number")
        field: Any = self.fields["kind"]
        field.label = self.heading or _("Column %(number)s") % {"number": index + 1}
        field.choices = list(kinds.items())
        self.fields["name"].label = _("Its name")

    def use(self) -> ColumnUse:
        kind, name = cleaned(self)["kind"], self.cleaned_data["name"]
        return ColumnUse(self.heading, kind, name if kind in self.named_kinds else "")


class RowForm(forms.Form):
    """One player's cells, as they were read."""

    def __init__(self, proposal: Proposal, line: Line, known: Collection[str], **sent: Any) -> None:
        super().__init__(prefix=f"row{line.number}", **sent)
        self.line, self.uses = line, {}
        for column, use, cell in proposal.cells_of(line):
            name = f"column{column}"
            self.uses[name] = use
            self.fields[name] = cell_field(use, cell, known, proposal.stored(line, use))
            self.fields[name].label = label_of(use, proposal.card.game)

    def values(self) -> list[tuple[ColumnUse, Any]]:
        return [(self.uses[name], value) for name, value in cleaned(self).items()]


def cell_field(
    use: ColumnUse, cell: Cell, known: Collection[str], stored: float | None
) -> forms.Field:
    field = optional_name() if use.kind == PLAYED_AS else NumberField(required=False)
    field.initial = value_of(use, cell, known)
    field.widget.attrs["autocomplete"] = "off"
    if use.kind == PLAYED_AS:
        field.widget.attrs["list"] = "played-as"
    if field.initial in (None, ""):
        field.help_text = _("Not read")
    elif stored is not None and stored != field.initial:  # it may have been corrected by hand
        field.help_text = _("Was %(number)s") % {"number": write_number(stored)}
    elif cell.doubtful:
        field.help_text = _("Check it")
    if field.help_text:
        field.widget.attrs["class"] = "doubtful"
    return field
