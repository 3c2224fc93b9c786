from django.urls import include, path

from league.core.places import in_both_places
from league.teams.actions.drafts import STEPS
from league.teams.views import balancer, drafts, picker, side_tables, splits

in_event = [
    path("teams/", picker.picker, name="picker"),
    path("teams/options/", picker.save_options, name="picker-options"),
    path("teams/news/", picker.news, name="picker-news"),
    path("teams/rules/", picker.add_rule, name="add-rule"),
    path("teams/rules/<int:rule_id>/remove/", picker.remove_rule, name="remove-rule"),
    path("teams/assumed/", splits.assume, name="assume"),
    path("teams/assumed/<int:match_id>/remove/", splits.forget, name="remove-assumed"),
    path("side-table/", side_tables.side_table, name="side-table"),
    path("draft/new/", drafts.new_draft, name="new-draft"),
]
playing = [
    path("teams/adjust/", splits.adjust, name="adjust-split"),
    path("teams/start/", splits.start, name="start-split"),
    path("draft/", drafts.board, name="draft"),
    *(
        path(f"draft/<int:draft_id>/{step}/", drafts.take_step, {"step": step}, f"draft-{step}")
        for step in STEPS
    ),
    path("draft/<int:draft_id>/call-off/", drafts.call_off, name="draft-call-off"),
]

urlpatterns = [
    path("events/<slug:slug>/", include(in_event)),
    *in_both_places(playing),
    path("play/games/<slug:game>/teams/", picker.members_picker, name="play-teams"),
    path("balance/", balancer.balancer, name="balancer"),
]
