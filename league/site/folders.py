"""Where a league's data and the site's own files are."""

import os
import secrets
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

PACKAGE = Path(__file__).resolve().parent.parent
# The wheel carries templates and styles inside the package; a checkout has them beside it.
ASSETS = PACKAGE / "_assets" if (PACKAGE / "_assets").is_dir() else PACKAGE.parent
DATABASE_NAME = "league.sqlite3"


def data_folder() -> Path:
    chosen = os.environ.get("EVENSIDE_DATA")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("evenside", False)


def make_private(folder: Path) -> Path:
    """Whoever comes first makes the data folder, and other users must not read it."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


@cache
def secret_key(folder: Path) -> str:
    """Made on first use, so that commands with no database leave nothing behind."""
    path = folder / "secret.key"
    if not path.exists() or not path.stat().st_size:
        make_private(folder)
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50), "ascii")
    return path.read_text("ascii").strip()
