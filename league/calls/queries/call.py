"""What a banner says."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.utils.functional import Promise


class Answer(NamedTuple):
    label: Promise | str
    url: str  # to post to
    is_primary: bool = True


@dataclass(frozen=True)
class Call:
    key: str  # a browser rings once for each
    headline: str
    detail: str = ""
    event_id: int | None = None
    url: str = ""  # where to go
    link: Promise | str = ""
    answers: tuple[Answer, ...] = ()
    answer_by: datetime | None = None  # it is counted down, and the call ends with it
    wait_until: datetime | None = None  # when the player can queue again
    shown_until: datetime | None = None
    rings: bool = True
    colour: int | None = None  # of the player's team

    @property
    def ends_at(self) -> datetime | None:
        return self.answer_by or self.shown_until
