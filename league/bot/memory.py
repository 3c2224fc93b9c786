"""What the bot keeps in a file, so that a restart loses nothing."""

import json
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from league.core.refusal import Refusal
from league.core.translation import gettext as _


@dataclass
class BotMemory:
    path: Path
    server: int | None = None  # the only one that it obeys
    # By `queue_key` or match id: the `channel` and `message` that show it, and its last `text`.
    queues: dict[str, dict[str, Any]] = field(default_factory=dict)
    matches: dict[str, dict[str, Any]] = field(default_factory=dict)
    # The `channel` and `message` of each notice that has been sent, by what it is about.
    notices: dict[str, dict[str, Any]] = field(default_factory=dict)
    # By account, a request to join that waits: its `id` and `name`, and the `channel` it came from.
    requests: dict[str, dict[str, Any]] = field(default_factory=dict)
    # Teams that have been suggested, by the number in their start button.
    offers: dict[str, dict[str, Any]] = field(default_factory=dict)
    # Results that the site has yet to take.
    reports: list[dict[str, Any]] = field(default_factory=list)
    # The ids of the roles that the bot has made, by title, and of those that each account holds.
    roles: dict[str, int] = field(default_factory=dict)
    roles_given: dict[str, list[int]] = field(default_factory=dict)

    @property
    def has_things_to_follow(self) -> bool:
        return any([self.queues, self.matches, self.notices, self.requests, self.reports])

    @classmethod
    def load(cls, path: Path) -> "BotMemory":
        try:
            kept = json.loads(path.read_bytes()) if path.exists() else {}
            known = kept.keys() & {each.name for each in fields(cls)}
            return cls(path, **{name: kept[name] for name in known})
        except (ValueError, TypeError, AttributeError):
            raise Refusal(
                _("%(path)s is damaged. Move it away, and start the bot again.") % {"path": path}
            ) from None

    def save(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = self.path.with_suffix(".part")
        kept = {name: value for name, value in vars(self).items() if name != "path"}
        unfinished.write_text(json.dumps(kept), encoding="utf-8")
        unfinished.replace(self.path)
