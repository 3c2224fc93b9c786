"""From an upload to plain pixels, for every picture that people send."""

import io
import warnings
from contextlib import suppress

from PIL import Image, ImageOps

from league.core import limits
from league.core.refusal import Refusal
from league.core.translation import gettext as _

# Not all that Pillow knows: EPS, for one, would run Ghostscript on a guest's file.
FORMATS = ("PNG", "JPEG", "WEBP", "HEIF", "AVIF", "GIF", "BMP", "TIFF", "TGA")


def open_picture(data: bytes, longest_side: int, mode: str = "RGB") -> Image.Image:
    """Upright, no larger than that, and with no metadata."""
    if len(data) > limits.PICTURE_BYTES:
        raise Refusal(
            _("The picture is larger than %(limit)s MB.")
            % {"limit": limits.PICTURE_BYTES // 1_000_000}
        )
    try:
        return _decode(data, longest_side, mode)
    except Image.DecompressionBombError:
        raise Refusal(
            _("The picture has more than %(limit)s megapixels.")
            % {"limit": limits.PICTURE_PIXELS // 1_000_000}
        ) from None
    except Image.UnidentifiedImageError:
        raise Refusal(
            _("This file is not a picture in a known format, such as PNG, JPEG, WebP or HEIC.")
        ) from None
    except Exception:  # each decoder has errors of its own
        raise Refusal(_("The picture is damaged or incomplete.")) from None


def _decode(data: bytes, longest_side: int, mode: str) -> Image.Image:
    with suppress(ImportError):  # it comes with the extra
        from pi_heif import register_heif_opener

        register_heif_opener()
    Image.init()
    with warnings.catch_warnings(action="ignore"):  # of size, or of faulty metadata
        opened = Image.open(io.BytesIO(data), formats=[f for f in FORMATS if f in Image.OPEN])
        if opened.width * opened.height > limits.PICTURE_PIXELS:
            raise Image.DecompressionBombError
        opened.draft("RGB", (longest_side // 2, longest_side // 2))
        picture = ImageOps.exif_transpose(opened)
    if picture.mode.startswith("I;16"):
        picture = picture.convert("I").point(lambda value: value / 256)
    picture = picture.convert(mode)
    picture.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    picture.info.clear()
    return picture
