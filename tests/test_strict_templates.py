import pytest
from django.conf import settings
from django.template import Context, Origin, Template

from league.models import Game
from tests.strict_templates import undefined


def faults_in(text, folder=settings.TEMPLATES[0]["DIRS"][0]):
    origin = Origin(f"{folder}/page.html", "page.html")
    context = {"game": Game(name="Arena"), "nobody": None, "row": {"a": 1}, "rows": []}
    Template(text, origin).render(Context(context))
    found = sorted(undefined)
    undefined.clear()
    return found


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("{{ gone }}", "gone"),
        ("{{ gone|default:1 }}", "gone"),
        ("{{ game.gone }}", "game.gone"),
        ("{{ row.gone }}", "row.gone"),
        ("{{ game.settings_of }}", "game.settings_of"),
        ("{% if game.system.uses_evidence %}{% endif %}", "game.system.uses_evidence"),
        ("{% if game and not gone %}{% endif %}", "gone"),
        ("{% if 1|add:gone > 0 %}{% endif %}", "gone"),
        ("{% for each in gone %}{% endfor %}", "gone"),
        ("{% with a=gone %}{% endwith %}", "gone"),
        ("{% include 'core/form.html' with errors=gone form=rows %}", "gone"),
        ("{% blocktranslate %}{{ gone }}{% endblocktranslate %}", "gone"),
    ],
)
def test_an_undefined_variable_is_noted_with_its_place(text, name):
    assert faults_in(f"\n{text}") == [f"page.html:2: {name}"]


def test_an_included_template_answers_for_itself():
    assert faults_in("{% include 'core/form.html' with form=rows %}") == [
        "core/form.html:1: errors"
    ]


def test_a_lookup_on_nothing_is_allowed():
    assert faults_in("{{ rows.0.a }}{% with a=nobody.name %}{{ a.title }}{% endwith %}") == []


def test_other_projects_templates_are_left_alone():
    assert faults_in("{{ gone }}", folder="/elsewhere") == []
