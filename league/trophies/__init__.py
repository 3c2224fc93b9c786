"""Trophies, the hall of fame and personal records."""
