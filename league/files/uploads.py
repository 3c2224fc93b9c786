"""A file waits in the data folder while an organiser looks at its preview."""

import time
from pathlib import Path
from uuid import UUID, uuid4

from django.conf import settings
from django.utils.translation import gettext as _

from league.core.refusal import Refusal

KEPT_SECONDS = 24 * 3600


def keep_upload(name: str, data: bytes) -> UUID:
    """The name is the first line of what is kept, and never part of a path."""
    upload_id = uuid4()
    try:
        _path(upload_id).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        for old in _path(upload_id).parent.glob("*.upload"):
            if old.stat().st_mtime < time.time() - KEPT_SECONDS:
                old.unlink(missing_ok=True)
        _path(upload_id).write_bytes(" ".join(name.split()).encode() + b"\n" + data)
    except OSError as error:
        raise Refusal(
            _("The file could not be kept in the data folder: %(cause)s.")
            % {"cause": error.strerror}
        ) from None
    return upload_id


def read_upload(upload_id: UUID) -> tuple[str, bytes]:
    try:
        name, data = _path(upload_id).read_bytes().split(b"\n", 1)
    except FileNotFoundError:
        raise Refusal(
            _("This file has been imported, or waited more than a day. Choose it again.")
        ) from None
    return name.decode(), data


def drop_upload(upload_id: UUID) -> None:
    _path(upload_id).unlink(missing_ok=True)


def list_uploads() -> list[Path]:
    return list((settings.DATA_FOLDER / "uploads").glob("*.upload"))


def _path(upload_id: UUID) -> Path:
    return settings.DATA_FOLDER / "uploads" / f"{upload_id}.upload"
