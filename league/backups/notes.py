"""Small JSON files in the data folder, for what a restore must not replace."""

import json
from typing import Any

from django.conf import settings

from league.backups.whole_files import whole_file


def read_note(name: str) -> dict[str, Any]:
    try:
        return json.loads((settings.DATA_FOLDER / name).read_bytes())
    except (FileNotFoundError, ValueError):
        return {}


def write_note(name: str, note: dict[str, Any]) -> None:
    with whole_file(settings.DATA_FOLDER / name) as file:
        file.write(json.dumps(note).encode())
