"""The one kind of error that users are meant to read."""

from league.core.wording import number_text


class Refusal(Exception):
    """Input that cannot be accepted. Pages, the API and commands all show its message as it is."""

    status = 400  # over HTTP

    def __init__(self, message: object, field: str = "") -> None:
        super().__init__(str(message))  # a lazy translation takes the language of the request
        self.field = field


class TooMany(Refusal):
    """Nothing is wrong with the input, and it may succeed in a moment."""

    status = 429


class NotAllowed(Refusal):
    """Nothing is wrong with the input, but whoever sent it may not do this now."""

    status = 403


class Unavailable(Refusal):
    """The site cannot take any write just now."""

    status = 503


class Question(Refusal):
    """Input that may be a slip. A page sends its form again, with an answer as the `field`.

    `retype` is a field of that form and a label, if typing it anew is an answer too.
    """

    def __init__(
        self,
        message: object,
        field: str,
        answers: dict[str, str],
        retype: tuple[str, str] | None = None,
    ) -> None:
        super().__init__(message, field)
        self.answers, self.retype = answers, retype


def check_at_most(amount: float, limit: int, message: object, field: str = "") -> None:
    """The message names the limit as `%(limit)s`."""
    if amount > limit:
        raise Refusal(str(message) % {"limit": number_text(limit, ",")}, field)
