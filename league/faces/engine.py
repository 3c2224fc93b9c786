import io

from PIL import Image, ImageOps

from league.core import limits
from league.core.images import open_picture

QUALITY = 80
ABOVE_THE_MIDDLE = (0.5, 0.35)  # where the face is in most upright photos


def square_picture(data: bytes) -> bytes:
    """A small WebP with nothing of the file but its pixels. What was transparent stays so."""
    picture = open_picture(data, 4 * limits.PORTRAIT_SIDE, "RGBA")
    size = (limits.PORTRAIT_SIDE, limits.PORTRAIT_SIDE)
    written = io.BytesIO()
    square = ImageOps.fit(picture, size, Image.Resampling.LANCZOS, centering=ABOVE_THE_MIDDLE)
    square.save(written, "WEBP", quality=QUALITY)
    return written.getvalue()
