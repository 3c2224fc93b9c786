"""Moderators, bans, and the count of who kept others waiting."""
