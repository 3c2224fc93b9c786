"""The default system: a bank of Gaussian beliefs, weighted by how well each has forecast."""

from ratings.engine.adaptive.system import Adaptive

__all__ = ["Adaptive"]
