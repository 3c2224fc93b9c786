"""Finding a name in text, free of Django."""
