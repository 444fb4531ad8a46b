"""The cards' pictures. Each is drawn anew from its pixels, so nothing else of the file is kept."""

import base64
import io
import stat
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from gm_console.rules.core import limits
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.atomic import refusing
from gm_console.storage.sealed import LayerMissing, SealedFiles

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

PICTURES_FOLDER = "pictures"
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_LONGEST_SIDE, _PARCHMENT = 1920, "#d9cdb4"


@contextmanager
def opened_picture(path: Path) -> Iterator["Picture"]:
    """Only its header is read, until its pixels are asked for."""
    from PIL import Image

    with refusing("cannot_read", path):
        if not stat.S_ISREG((status := path.stat()).st_mode):
            raise Refusal("not_a_file", path=str(path))
        if status.st_size > limits.PICTURE_MEGABYTES * 1024 * 1024:
            raise Refusal("file_limit", path=str(path), limit=limits.PICTURE_MEGABYTES)
        file = path.open("rb")
    too_large = Refusal("picture_limit", path=str(path), limit=limits.PICTURE_MEGAPIXELS)
    try:
        # Pillow's warnings would be written over the dashboard.
        with file, warnings.catch_warnings(action="ignore"):
            picture = Image.open(file, formats=_FORMATS)
            if picture.width * picture.height > limits.PICTURE_MEGAPIXELS * 1_000_000:
                raise too_large
            yield picture
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise Refusal("not_a_picture", path=str(path)) from None


def _redrawn(picture: "Picture") -> bytes:
    from PIL import Image, ImageOps

    if picture.mode.startswith("I"):  # 16 bits of grey would otherwise be clipped to white.
        picture = picture.convert("I").point(lambda level: level / 256).convert("L")
    picture.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))
    upright = ImageOps.exif_transpose(picture).convert("RGBA")
    upright.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    # On a dark TV, ink on a clear ground would not be seen.
    flat = Image.new("RGB", upright.size, _PARCHMENT)
    flat.paste(upright, mask=upright)
    flat.save(written := io.BytesIO(), "WEBP")
    return written.getvalue()


class PictureStore(SealedFiles):
    def __init__(self, campaign_folder: Path) -> None:
        super().__init__(campaign_folder, PICTURES_FOLDER)

    def put(self, path: Path) -> str:
        with opened_picture(path) as picture:
            content = _redrawn(picture)
        with refusing("cannot_save", self._folder):
            return self.write({"webp": base64.b64encode(content).decode()})

    def get(self, name: str) -> bytes | None:
        """`None` if its file is damaged or, in a synced folder, has not come yet."""
        with suppress(LayerMissing, LookupError, TypeError, ValueError):
            return base64.b64decode(self.stored(name)["webp"])
        return None
