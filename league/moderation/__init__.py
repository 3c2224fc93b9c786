"""The pages on which moderators decide matches and keep order."""
