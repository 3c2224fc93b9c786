"""Makes a piece of a page stand alone, with no link, request or control that needs the site."""

from collections.abc import Mapping
from html import escape
from html.parser import HTMLParser
from pathlib import Path

from django.contrib.staticfiles import finders
from django.utils.safestring import SafeString, mark_safe

from league.faces.queries import inline_faces
from league.models import Player

STYLESHEETS = ("site", "play", "tournaments", "charts", "dashboard")
LEFT_OUT_TAGS = {"button", "form", "script"}
LEFT_OUT_CLASSES = {"no-print", "button", "chart-readout"}
VOID_TAGS = {"br", "hr", "img", "input", "wbr"}
NO_PICTURE = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E"

Attributes = list[tuple[str, str | None]]


class Standalone(HTMLParser):
    def __init__(self, anchors: Mapping[str, str]) -> None:
        super().__init__()
        self.anchors = anchors
        self.pieces: list[str] = []
        self.pictures: dict[str, str] = {}  # the class for each address
        self.skipped: list[str] = []  # the open tags of an element that is left out

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        attributes = {name: value or "" for name, value in attrs}
        classes = attributes.get("class", "").split()
        if self.skipped or tag in LEFT_OUT_TAGS or LEFT_OUT_CLASSES.intersection(classes):
            self.skipped += [] if tag in VOID_TAGS else [tag]
            return
        if "chart-frame" in classes:  # with no script, the arrow keys do nothing
            attributes = {"class": attributes["class"]}
        link = attributes.pop("href", "").partition("?")[0]
        if anchor := link if link.startswith("#") else self.anchors.get(link):
            attributes["href"] = anchor
        if address := attributes.get("src"):
            # As a background, a face is in the file once, however often it shows.
            name = self.pictures.setdefault(address, f"picture-{len(self.pictures)}")
            attributes |= {"src": NO_PICTURE, "class": " ".join([*classes, name])}
        written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
        self.pieces.append(f"<{tag}{written}>")

    def handle_endtag(self, tag: str) -> None:
        if tag in VOID_TAGS:
            return
        if self.skipped:
            self.skipped.pop()
        else:
            self.pieces.append(f"</{tag}>")

    def handle_data(self, data: str) -> None:
        if not self.skipped:
            self.pieces.append(escape(data, quote=False))


def stand_alone(html: str, anchors: Mapping[str, str]) -> tuple[SafeString, SafeString]:
    """The HTML and its style. Only a link to an address in `anchors` stays, and leads there."""
    page = Standalone(anchors)
    page.feed(html)
    page.close()
    owners = Player.objects.exclude(portrait_digest="")
    classes = {
        each: name for each in owners if (name := page.pictures.get(each.portrait_url or ""))
    }
    faces = inline_faces(classes)
    rules = [
        f".face.{name} {{ background: url({faces[player.pk]}) center / cover; }}"
        for player, name in classes.items()
        if player.pk in faces
    ]
    sheets = [Path(str(finders.find(f"css/{name}.css"))).read_text("utf-8") for name in STYLESHEETS]
    return mark_safe("".join(page.pieces)), mark_safe("\n".join([*sheets, *rules]))
