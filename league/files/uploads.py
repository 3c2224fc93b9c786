"""A file waits in the data folder, with the choices made so far, while its preview is open."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import UUID, uuid4

from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext as _

from league.backups.whole_files import whole_file
from league.core.refusal import Refusal

KEPT_SECONDS = 24 * 3600


def keep_upload(name: str, data: bytes) -> UUID:
    """The name is the first line of what is kept, and never part of a path."""
    upload_id = uuid4()
    with _naming_the_cause():
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        for old in _all_files():
            if old.stat().st_mtime < time.time() - KEPT_SECONDS:
                old.unlink(missing_ok=True)
        _path(upload_id).write_bytes(" ".join(name.split()).encode() + b"\n" + data)
    return upload_id


def read_upload(upload_id: UUID) -> tuple[str, bytes]:
    try:
        name, data = _path(upload_id).read_bytes().split(b"\n", 1)
    except FileNotFoundError:
        raise Refusal(
            _("This file has been imported, or waited more than a day. Choose it again.")
        ) from None
    return name.decode(), data


def keep_choices(upload_id: UUID, choices: QueryDict) -> None:
    with _naming_the_cause(), whole_file(_path(upload_id, "choices")) as file:
        file.write(choices.urlencode().encode())


def read_choices(upload_id: UUID) -> QueryDict:
    try:
        return QueryDict(_path(upload_id, "choices").read_bytes())
    except FileNotFoundError:
        return QueryDict()


def drop_upload(upload_id: UUID) -> None:
    for path in _folder().glob(f"{upload_id}.*"):
        path.unlink(missing_ok=True)


def drop_all_uploads() -> None:
    for path in _all_files():
        path.unlink(missing_ok=True)


def list_uploads() -> list[Path]:
    return list(_folder().glob("*.upload"))


@contextmanager
def _naming_the_cause() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            _("The file could not be kept in the data folder: %(cause)s.")
            % {"cause": error.strerror}
        ) from None


def _all_files() -> list[Path]:
    return [*list_uploads(), *_folder().glob("*.choices")]


def _folder() -> Path:
    return settings.DATA_FOLDER / "uploads"


def _path(upload_id: UUID, suffix: str = "upload") -> Path:
    return _folder() / f"{upload_id}.{suffix}"
