import pytest
from django.contrib.auth.models import User
from django.test import Client

from league.accounts.actions import find_or_add_organiser, reset_password
from league.core import limits

PASSWORD = "a long password"


def sign_in(client, password):
    return client.post("/admin/login/", {"username": "Host", "password": password}).status_code


def use_up_tries(client):
    for _ in range(limits.WRONG_PASSWORDS):
        sign_in(client, "guess")


@pytest.fixture
def known(db):
    reset_password(find_or_add_organiser("host"), PASSWORD)
    sign_in(client := Client(), PASSWORD)
    client.post("/admin/logout/")
    return client


def test_a_prankster_at_the_same_address_cannot_lock_a_known_browser_out(known, client):
    use_up_tries(client)
    assert (sign_in(known, PASSWORD), sign_in(client, PASSWORD)) == (302, 429)


def test_a_known_browser_has_only_so_many_tries_too(known):
    use_up_tries(known)
    assert sign_in(known, PASSWORD) == 429


def test_a_new_password_makes_it_a_stranger(known, client):
    reset_password(find_or_add_organiser("host"), "another long password")
    use_up_tries(client)
    assert sign_in(known, "another long password") == 429


def test_only_the_right_password_learns_that_an_organiser_is_switched_off(known, client):
    User.objects.update(is_active=False)

    def answer(password):
        return client.post("/admin/login/", {"username": "Host", "password": password}).text

    assert "switched off" in answer(PASSWORD)
    assert "do not fit" in answer("guess")
    assert "switched off" not in answer("guess")
    assert client.get("/admin/").status_code == 302
    use_up_tries(client)
    assert "switched off" not in answer(PASSWORD)


def test_a_token_says_that_its_organiser_is_switched_off(api):
    User.objects.update(is_active=False)
    answer = api.get("/api/v1/games/")
    assert (answer.status_code, "switched off" in answer.text) == (401, True)
