"""What was decided when a player was anonymised, for the backups that are not at hand just then.

Each is a file in the data folder, which no restore replaces. It has only salted digests of names.
"""

import hashlib
import json
import secrets
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from django.conf import settings

# A backup that was being written at the time may be dated a little later.
SLACK_SECONDS = 600


@dataclass
class Erasure:
    at: float  # in seconds since 1970
    new_name: str
    player_ids: list[int]  # theirs, and those of the records merged into them
    salt: str = field(default_factory=lambda: secrets.token_hex(16))
    slugs: list[str] = field(default_factory=list)
    spellings: list[str] = field(default_factory=list)
    # By the digest of a scope and a text that were previewed: the spans that were ticked.
    spans: dict[str, list[tuple[int, int]]] = field(default_factory=dict)

    def digest(self, *texts: str) -> str:
        joined = "\n".join((self.salt, *texts)).encode(errors="surrogatepass")
        return hashlib.sha256(joined).hexdigest()[:20]

    @property
    def id(self) -> str:
        return self.digest()

    @property
    def path(self) -> Path:
        return erasures_folder() / f"{self.id}.json"

    def is_after(self, made_at: datetime, slack: float = 0) -> bool:
        return made_at.timestamp() <= self.at + slack


def erasures_folder() -> Path:
    return settings.DATA_FOLDER / "anonymised"


def list_erasures() -> list[Erasure]:
    """Oldest first."""
    notes = (json.loads(path.read_bytes()) for path in erasures_folder().glob("*.json"))
    return sorted((Erasure(**note) for note in notes), key=lambda erasure: erasure.at)
