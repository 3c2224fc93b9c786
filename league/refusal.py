"""The one error that users are meant to read."""


class Refusal(Exception):
    """Input that cannot be accepted. Pages, the API and commands all show its message as it is."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field
