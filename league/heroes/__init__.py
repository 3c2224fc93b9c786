"""Dealing each player of a match a few heroes to choose from."""
