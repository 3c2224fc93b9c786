import zlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class VersionedStaticStorage(StaticFilesStorage):
    """Adds a checksum to each address, so that phones cache files and still get an upgrade's."""

    def url(self, name: str | None) -> str:
        return super().url(name) + version_of(name)


@cache
def version_of(name: str) -> str:
    path = finders.find(name)
    if not path or Path(path).is_dir():
        return ""
    return f"?v={zlib.crc32(Path(path).read_bytes()):x}"
