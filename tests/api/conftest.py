import pytest
from rest_framework.test import APIClient

from league.actions.accounts import find_or_add_organiser, issue_token


def client_with_token(**options):
    token = issue_token(find_or_add_organiser("bot"), **options)
    return APIClient(HTTP_AUTHORIZATION=f"Token {token}")


@pytest.fixture
def api(db):
    return client_with_token()


@pytest.fixture
def reporter(db):
    return client_with_token(results_only=True)
