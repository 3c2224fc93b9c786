"""What a system has learned about a game, as values. Whoever shows them puts them in words."""


class Finding(dict[str, object]):
    """A dictionary, so that it is stored as JSON as it is."""

    def __init__(self, kind: str, **values: object) -> None:
        super().__init__(values, kind=kind)
