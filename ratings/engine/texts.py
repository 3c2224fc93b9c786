"""The engine speaks English. Its texts are marked, so that whoever shows them can translate."""


def gettext_noop(message: str) -> str:
    return message
