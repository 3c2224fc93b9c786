"""What happened: players, games, events and matches."""
