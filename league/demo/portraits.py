"""Pictures for some of the demo's players: little mirrored sprites, which show nobody."""

import io
import random

from PIL import Image

from league.faces.actions import send_portrait
from league.models import Player

CELLS, MARGIN, CELL_PIXELS = 7, 2, 24


def give_sprite(player: Player) -> None:
    rng = random.Random(player.name)
    side = CELLS + 2 * MARGIN
    ink = tuple(rng.sample([255, 225, 110], 3))
    sprite = Image.new("RGB", (side, side), tuple(rng.sample([20, 45, 90], 3)))
    for y in range(MARGIN, side - MARGIN):
        for x in range(MARGIN, side // 2 + 1):
            if rng.random() < 0.55:
                sprite.putpixel((x, y), ink)
                sprite.putpixel((side - 1 - x, y), ink)
    file = io.BytesIO()
    sprite.resize((side * CELL_PIXELS,) * 2, Image.Resampling.NEAREST).save(file, "PNG")
    send_portrait(player, file.getvalue())
