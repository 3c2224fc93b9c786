"""Pictures in and out: from an upload to plain pixels, and from those to a row's strip."""

import io
import math

from PIL import Image

from league.core.images import open_picture
from league.pictures.engine.board import Row

LONGEST_SIDE = 3200
STRIP_SIZE = (1600, 96)  # at most


def prepare(data: bytes) -> bytes:
    """Gives the picture upright, no larger than reading needs, as a JPEG with no metadata."""
    return _as_jpeg(open_picture(data, LONGEST_SIDE), quality=95)


def _as_jpeg(picture: Image.Image, quality: int) -> bytes:
    written = io.BytesIO()
    picture.save(written, "JPEG", quality=quality, subsampling=0)  # thin coloured text stays sharp
    return written.getvalue()


def strip(image: bytes, row: Row) -> bytes:
    """The row's part of a prepared picture, straightened, as a JPEG."""
    start, end, below_end, below_start = row.corners
    size = (math.ceil(math.dist(start, end)), math.ceil(math.dist(start, below_start)))
    quad = [*start, *below_start, *below_end, *end]
    picture = Image.open(io.BytesIO(image))
    part = picture.transform(size, Image.Transform.QUAD, quad, Image.Resampling.BICUBIC)
    part.thumbnail(STRIP_SIZE, Image.Resampling.LANCZOS)
    return _as_jpeg(part, quality=85)
