"""Writes a file that appears whole or not at all, and that only its owner can read."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

PARTIAL_LASTS_SECONDS = 3_600  # far longer than any backup runs


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """Until it is whole, the file is alone in a new folder beside `path`. No parent is made."""
    for left in path.parent.glob("evenside-*.partial"):  # by a process that was killed
        with suppress(FileNotFoundError):  # another writer's, which has just finished
            if time.time() - left.stat().st_mtime > PARTIAL_LASTS_SECONDS:
                shutil.rmtree(left) if left.is_dir() else left.unlink()
    with tempfile.TemporaryDirectory(".partial", "evenside-", path.parent) as folder:
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).replace(path)
