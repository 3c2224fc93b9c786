"""JSON and the formats that have a name, each recognised by its content and read as a sheet."""

import re

from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.core.translation import gettext_noop
from league.files.parsing.formats import documents, named
from league.files.parsing.sheet import Sheet

UNREADABLE = {
    rb"%PDF-": "PDF",
    rb"SQLite format 3\0": "SQLite",
    rb"PK\x03\x04.*word/document\.xml": "Word",
    rb"PK\x03\x04.{26}tables/": gettext_noop("a backup of Evenside, which you can restore"),
    rb'player,rating,unc|[\[\s]*{\s*"player":[^{}]*"uncertainty"': gettext_noop("standings"),
    rb"<items totalitems|objectname,objectid,": gettext_noop("a BoardGameGeek collection"),
    rb"<(?:!doctype html|html|table|meta|div)\b": "HTML",
    rb"<(?!plays\b)(?:[?!]\w|\w[^<>]*+>\s*<\w)": "XML",
    rb"game: [^\n]*\nentries:": "YAML",
}
PREAMBLE = rb"(?:\xef\xbb\xbf)?+\s*+(?:<\?xml[^>]*>\s*)?+"


def refuse_other_formats(data: bytes) -> None:
    for signature, name in UNREADABLE.items():
        if re.match(PREAMBLE + b"(?:%b)" % signature, data, re.DOTALL | re.IGNORECASE):
            message = _("Matches cannot be read from this kind of file: %(format)s.")
            raise Refusal(message % {"format": _(name)})


def read_format(text: str, filename: str) -> Sheet | None:
    """None for delimited text."""
    if named.BGG_START.match(text):
        return named.read_bgg(text)
    if named.PGN_START.match(text):
        return named.read_pgn(text)
    if not documents.is_document(text, filename):
        return None
    values, problems = documents.parse_values(text)
    match values:
        case [(_row, {"plays": [{"gameRefId": _id}, *_more]} as export)]:
            return named.read_bg_stats(export)
        case [(_row, {"game": game, "entries": [{"timestamp": _at, "loser": [*_all]}, *_more]})]:
            return named.read_eloelo(game, values[0][1]["entries"])
        case [(_row, document)] if not problems:
            values = list(enumerate(documents.list_matches(document), start=1))
    return documents.tabulate(values, problems)
