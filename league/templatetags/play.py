from django import template

from league.models import Event

register = template.Library()


@register.simple_tag
def play_panel(event: Event) -> str:
    return ""
