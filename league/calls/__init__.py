"""Tells each player, on whichever page they have open, that others are waiting for them."""
