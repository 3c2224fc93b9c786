"""Finds every kind of page by following links."""

from collections import deque
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urldefrag, urljoin, urlsplit

from django.urls import resolve

from league.models import Match


class Links(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        if tag == "a":
            self.found += [value for name, value in attributes if name == "href"]


def route_of(url):
    return resolve(urlsplit(url).path).view_name


def kind_of(url, match_kinds):
    """Pages of one kind differ only in which player, match, number or order they show."""
    path, query = urlsplit(url).path, dict(parse_qsl(urlsplit(url).query))
    route = route_of(url)
    if route.startswith("admin:"):
        return (route,)
    if route == "match":
        return route, match_kinds[resolve(path).kwargs["match_id"]]
    if route in ("game", "event") and not query:
        return (path,)
    if route == "player" and set(query) == {"game"}:
        return route, "in", query["game"]
    # By the last option, since combining them shows nothing new.
    return route, *list(query)[-1:]


def crawl(client, fetched, every_page=True):
    """The first page of each kind, and the broken links. Adds to the set of `fetched` addresses."""
    rows = Match.objects.values_list("pk", "game", "status", "rated", "assumed")
    match_kinds = {pk: tuple(rest) for pk, *rest in rows}
    queue, seen = deque([("/", "the start")]), {"/"}
    pages, kinds, broken = [], set(), []
    while queue:
        url, source = queue.popleft()
        kind = kind_of(url, match_kinds)
        # Filters, sorts and pages combine without end, and the admin has a form for every row.
        endless = not every_page or "?" in url or url.startswith("/admin/")
        if kind in kinds and (endless or url in fetched):
            continue
        fetched.add(url)
        response = client.get(url, follow=True)
        if response.status_code != 200:
            broken.append(f"{response.status_code} from {url}, linked by {source}")
        elif is_page(response):
            pages += [] if kind in kinds else [url]
            targets = [target for target in links_in(response) if target not in seen]
            seen.update(targets)
            queue.extend((target, url) for target in targets)
        kinds.add(kind)
    return pages, broken


def is_page(response):
    is_download = response.get("Content-Disposition", "").startswith("attachment")
    return response["Content-Type"].startswith("text/html") and not is_download


def links_in(response):
    here = response.wsgi_request.get_full_path()
    links = (urldefrag(urljoin(here, link)).url for link in Links(response.text).found)
    return dict.fromkeys(link.removeprefix("http://testserver") for link in links)
