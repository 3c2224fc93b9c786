"""Submits an admin page's form as a browser would, with what the page itself put in it."""

from html.parser import HTMLParser


class FormReader(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.values, self.buttons, self.open = {}, {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, value = attributes.get("name"), attributes.get("value") or ""
        is_first = self.open not in self.values
        if tag == "input" and attributes.get("type") in ("checkbox", "radio"):
            if "checked" in attributes:
                self.values.setdefault(name, []).append(attributes.get("value", "on"))
        elif tag == "input" and name:
            self.values.setdefault(name, []).append(value)
        elif tag == "button" and name:
            self.buttons[name] = value
        elif tag in ("select", "textarea"):
            self.open = name
        elif tag == "option" and self.open and (is_first or "selected" in attributes):
            self.values[self.open] = [value]

    def handle_data(self, data):
        if self.open and self.lasttag == "textarea":
            self.values[self.open] = ["\r\n".join(data.splitlines()[1:])]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None


def submit(client, page, press=None, **changes):
    """`page` is an address or a response. None clears a box, and `press` names a button."""
    if isinstance(page, str):
        page = client.get(page)
    form = FormReader(page.text)
    values = form.values | changes | ({press: form.buttons[press]} if press else {})
    sent = {name: value for name, value in values.items() if value is not None}
    return client.post(page.wsgi_request.get_full_path(), sent, follow=True)


def act_on(client, kind, action, rows, **extra):
    """Runs a list's bulk action."""
    chosen = {"action": action, "index": 0, "_selected_action": [row.pk for row in rows]}
    return client.post(f"/admin/league/{kind}/", chosen | extra, follow=True)


def page_of(row, what="change"):
    return f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/{what}/"
