from typing import Any

from django.db import models


def references_to(model: type[models.Model]) -> list["models.ForeignKey[Any, Any]"]:
    """The league's foreign keys to the model, also from many-to-many tables; none of ratings."""
    return [
        relation.field
        for relation in model._meta.get_fields(include_hidden=True)
        if isinstance(relation, models.ManyToOneRel)
        and relation.field.model._meta.app_label == "league"
    ]


def path_to(model: type[models.Model], owner: type[models.Model]) -> str | None:
    """The lookup by which each row belongs to an owner, such as `team__tournament`."""
    for field in model._meta.concrete_fields:
        if isinstance(field, models.ForeignKey) and not field.null:
            if field.related_model is owner:
                return field.name
            if rest := path_to(field.target_field.model, owner):
                return f"{field.name}__{rest}"
    return None
