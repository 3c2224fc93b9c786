import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from league.accounts.actions import find_or_add_organiser, issue_token
from league.models import ApiToken
from tests.admin_forms import page_of, submit

pytestmark = pytest.mark.django_db
ONE_KIND = "either for results only or for the Discord bot"


def test_the_command_makes_no_token_of_both_kinds():
    with pytest.raises(CommandError, match=ONE_KIND):
        call_command("token", "host", "--results-only", "--bot")
    assert not User.objects.exists()


def test_the_admin_makes_no_token_of_both_kinds(organiser):
    add = "/admin/league/apitoken/add/"
    assert ONE_KIND in submit(organiser, add, results_only="on", for_bot="on").text
    submit(organiser, add, for_bot="on")
    assert ONE_KIND in submit(organiser, page_of(ApiToken.objects.get()), results_only="on").text
    assert not ApiToken.objects.get().results_only


def test_the_database_holds_no_token_of_both_kinds():
    issue_token(find_or_add_organiser("host"), for_bot=True)
    with pytest.raises(IntegrityError):
        ApiToken.objects.update(results_only=True)
