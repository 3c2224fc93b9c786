"""Secret roles: dealing them, and showing each to its player alone."""
