"""Notes each undefined variable in the project's templates, which Django would pass over.

Undefined is a name that the context lacks, a missing attribute or key, and a method or class that
a template cannot call. A lookup on None is not, nor one past the end of a list: `event.game.name`
is empty until a game is chosen.

Faults are noted rather than raised, because `{% if a and b %}` swallows every exception.
"""

import inspect
from pathlib import Path

from django.conf import settings
from django.template import Engine
from django.template.base import Node, Variable, VariableDoesNotExist
from django.templatetags.i18n import BlockTranslateNode

undefined = set()


class Nothing(str):
    """What Django gives for a failed lookup: an empty string that can be told from others."""


NOTHING = Nothing()


def is_empty(key, owner):
    return owner is None or (key.isdecimal() and isinstance(owner, list | tuple))


def note(name):
    """The innermost tag has the place. The context knows only the page, and not its parents."""
    frame = inspect.currentframe()
    while frame.f_code is not Node.render_annotated.__code__:
        frame = frame.f_back
    node = frame.f_locals["self"]
    path = Path(node.origin.name)
    if any(path.is_relative_to(folder) for folder in settings.TEMPLATES[0]["DIRS"]):
        undefined.add(f"{node.origin.template_name}:{node.token.lineno}: {name}")


def watch(patch):
    look_up, translate = Variable._resolve_lookup, BlockTranslateNode.render

    def watched_look_up(variable, context):
        try:
            value = look_up(variable, context)
        except VariableDoesNotExist as error:
            if not is_empty(*error.params) and context.get(variable.lookups[0]) is not NOTHING:
                note(variable.var)
            raise
        if value is NOTHING and len(variable.lookups) > 1:
            note(variable.var)
        return value

    def watched_translate(node, context, nested=False):
        """This tag reads its placeholders straight from the context."""
        _, names = node.render_token_list([*node.singular, *(node.plural or [])])
        for name in set(names) - {*node.extra_context, node.countervar}:
            if name not in context:
                note(name)
        return translate(node, context, nested)

    patch.setattr(Engine.get_default(), "string_if_invalid", NOTHING)
    patch.setattr(Variable, "_resolve_lookup", watched_look_up)
    patch.setattr(BlockTranslateNode, "render", watched_translate)
