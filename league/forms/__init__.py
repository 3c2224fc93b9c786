"""Forms turn what was typed into values. The rules are in the actions."""
