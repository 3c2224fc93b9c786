"""The choices of a preview are named like the command's options, so any answer can be one."""

import json
import re
from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from league.core.refusal import Refusal
from league.files.parsing.problems import Answer

NOTHING = "none"  # an empty value, since an empty field means that nothing is chosen
REPEATED = ("column", "trust", "played")
# Options that exclude each other share a field.
SHARED_FIELDS = {"day-first": "date-order", "month-first": "date-order"}
BLANK_TO_FILL = re.compile(r"NAME|YYYY|.*=ROLE")
QUESTION_LENGTH = 160


@dataclass(frozen=True)
class Reply:
    """An answer as a button sends it, and as the preview lists it afterwards."""

    question: str
    label: str
    fields: list[tuple[str, str]]

    @classmethod
    def of(cls, question: str, answer: Answer) -> "Reply":
        pairs = [(answer.option, answer.value), *answer.more]
        short = Truncator(question.partition("\n")[0]).chars(QUESTION_LENGTH)
        return cls(short, answer.label, [_as_field(*pair) for pair in pairs])

    @classmethod
    def read(cls, text: str) -> "Reply":
        try:
            question, label, fields = json.loads(text)
            return cls(str(question), str(label), [(str(a), str(b)) for a, b in fields])
        except (ValueError, TypeError, RecursionError):
            raise Refusal(_("This answer cannot be read. Reload this page.")) from None

    @property
    def text(self) -> str:
        return json.dumps([self.question, self.label, self.fields])


def needs_typing(answer: Answer) -> bool:
    return answer.option != "played" and bool(BLANK_TO_FILL.fullmatch(answer.value or ""))


def replies_in(choices: QueryDict) -> list[Reply]:
    return list(map(Reply.read, choices.getlist("answers")))


def update_choices(kept: QueryDict, sent: QueryDict) -> QueryDict:
    """A field that the page did not show keeps its value."""
    if "reset" in sent:
        kept = QueryDict(urlencode({name: kept.get(name, "") for name in ("game", "rosters")}))
        sent = QueryDict()
    choices = kept.copy()
    for name in sent.keys() - {"answer", "answers", "take-back", "store", "csrfmiddlewaretoken"}:
        choices.setlist(name, list(filter(None, sent.getlist(name))) or [""])
    if choices.get("sheet", "") != kept.get("sheet", ""):
        choices.setlist("column", [])
    replies = replies_in(kept)
    if text := sent.get("answer"):
        replies.append(Reply.read(text))
        for name, value in replies[-1].fields:
            _choose(choices, name, value)
    if text := sent.get("take-back"):
        for name, value in Reply.read(text).fields:
            choices.setlist(name, [each for each in choices.getlist(name) if each != value])
    # An answer that was overruled since is no longer listed.
    holding = (
        r for r in replies if any(value in choices.getlist(name) for name, value in r.fields)
    )
    choices.setlist("answers", list(dict.fromkeys(reply.text for reply in holding)))
    return choices


def _as_field(option: str, value: str | None) -> tuple[str, str]:
    if option in SHARED_FIELDS:
        return SHARED_FIELDS[option], option
    return option, "on" if value is None else str(value) or NOTHING


def _choose(choices: QueryDict, name: str, value: str) -> None:
    def subject(text: str) -> str:
        return text.rpartition("=")[0] if name == "column" else text

    others = [each for each in choices.getlist(name) if subject(each) != subject(value)]
    choices.setlist(name, [*others, value] if name in REPEATED else [value])
