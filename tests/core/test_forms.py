import re

import pytest
from django import forms
from django.utils import translation
from django.utils.html import escape

from league.core.direction import isolate_html
from league.core.forms import NumberField
from league.core.names import clean_name
from league.models import Event

HTMX = {"HX-Request": "true"}


def test_faulty_fields_come_back_as_typed_with_their_errors(organiser):
    sent = {"event": "", "game": "Rally", "shape": "teams", "team_size": "-3"}
    reply = organiser.post("/events/new/", sent, headers=HTMX)
    assert reply.status_code == 422
    for name in ("event", "team_size"):
        assert f'<div id="id_{name}_field" class="field" hx-swap-oob="true">' in reply.text
        assert re.search(f'aria-invalid="true" aria-describedby="[^"]*id_{name}_error"', reply.text)
        assert f'id="id_{name}_error"' in reply.text
    assert 'value="-3"' in reply.text
    assert "id_game_field" not in reply.text


def test_a_refusal_joins_the_field_that_it_names(client, db):
    reply = client.post("/j/", {"code": "<b>"}, headers=HTMX)
    assert reply.status_code == 422
    assert 'id="id_code_error"><li>No open event has that code.' in reply.text
    assert 'value="&lt;b&gt;"' in reply.text


def test_a_very_long_error_is_whole_and_stays_text(organiser, event):
    names = [f"<i>Stranger {number}" + "ż" * 40 for number in range(90)]
    sent = {"game": event.game.slug, "team": ["\n".join(names), "Nobody"], "winner": "0"}
    reply = organiser.post(f"{event.get_absolute_url()}enter/", sent, headers=HTMX)
    assert reply.status_code == 422
    assert (
        f"[data-errors~='players']\">There is no player called {escape(', '.join(names))}."
        in reply.text
    )


def test_the_admin_renders_its_bound_form_again(organiser):
    reply = organiser.post("/admin/league/player/add/", {"name": "x" * 61}, headers=HTMX)
    assert reply.status_code == 422
    assert all(
        text in reply.text for text in ("x" * 61, 'aria-invalid="true"', 'id="id_name_error"')
    )


def test_a_field_shows_its_label_help_and_error():
    class Form(forms.Form):
        level = NumberField(label="Level", help_text="From 1 to 5.")

    html = Form({"level": "high"})["level"].as_field_group()
    assert all(text in html for text in ("Level", "From 1 to 5.", "is not a number.", '"high"'))


@pytest.mark.parametrize(
    ("language", "numbers"),
    [
        ("en-gb", {"1,250": 1250, "+1,250": 1250, "1.250": 1.25, "1,250.5": 1250.5}),
        ("de", {"1.250": 1250, "1,250": 1.25, "1.250,5": 1250.5, "0.125": 0.125}),
        ("pl", {"1,250": 1.25, "1 250,5": 1250.5, "1.250.000": 1_250_000}),
    ],
)
def test_a_number_is_read_and_shown_in_the_pages_language(language, numbers):
    numbers |= {"-2.5": -2.5, " −2,5 ": -2.5, "1 250": 1250, "007": 7, " ": None}
    field = NumberField(required=False)
    with translation.override(language):
        assert {typed: field.clean(typed) for typed in numbers} == numbers
        for number in (1.125, 1250.0, -1e-7, 0.1 + 0.2):
            assert field.clean(field.prepare_value(number)) == number


@pytest.mark.parametrize(
    "typed", ["1,25,0", "1 2", "nan", "sNaN", "1,0e999999", "1" * 400 + ",000"]
)
def test_what_is_no_number_is_refused(typed):
    with pytest.raises(forms.ValidationError, match="is not a number"):
        NumberField().clean(typed)


def test_a_number_with_two_meanings_is_refused_with_both():
    with translation.override("pl"), pytest.raises(forms.ValidationError, match=r"1,25 \w+ 1250"):
        NumberField().clean("1.250")


def test_right_to_left_text_is_isolated_on_pages(client, event):
    Event.objects.update(name="حفلة الشتاء")
    assert "\u2068حفلة الشتاء\u2069" in client.get(event.get_absolute_url()).text


def test_isolation_parts_names_drops_overrides_and_leaves_form_values():
    html = '<p>דן, רן v \u202eFox</p><input value="דן"><textarea>דן</textarea>'
    assert isolate_html(html) == (
        '<p>\u2068דן\u2069, \u2068רן\u2069 v Fox</p><input value="דן"><textarea>דן</textarea>'
    )
    assert clean_name("\u202eFox") == "Fox"


def test_the_switch_overrides_the_browsers_language(client, db):
    assert '<html lang="de"' in client.get("/j/", HTTP_ACCEPT_LANGUAGE="de-AT").text
    client.post("/language/", {"language": "pl"})
    assert '<html lang="pl"' in client.get("/j/", HTTP_ACCEPT_LANGUAGE="de-AT").text
