"""The rating maths, on NumPy and SciPy alone. `docs/reference/engine.md` shows how to use it."""

from ratings.engine.front import Ratings
from ratings.engine.texts import BadInput

__all__ = ["BadInput", "Ratings"]
