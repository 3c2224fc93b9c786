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
