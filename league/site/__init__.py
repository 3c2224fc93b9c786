"""The Django project: settings, root URLs, the entry point and the server."""
