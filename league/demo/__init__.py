"""The simulated league that `evenside serve --demo` shows."""

from league.demo.build import build_demo

__all__ = ["build_demo"]
