"""Replacing a player of a running match."""
