"""Who from a queue plays next. Pure: nothing here imports Django."""
