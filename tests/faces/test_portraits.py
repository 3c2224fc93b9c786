import io
import zipfile
from base64 import b64encode
from datetime import timedelta

import pytest
from django.utils import timezone
from PIL import Image

from league.backups.actions import restore_league
from league.backups.automatic import Occasion, back_up_before
from league.core import limits
from league.discipline.actions import ban_player
from league.faces.actions import send_portrait
from league.faces.engine import square_picture
from league.faces.queries import inline_faces
from league.models import League, Merge
from league.models.portraits import Portrait
from league.players.actions.anonymising import anonymise_player
from league.players.actions.merging import merge_players
from league.players.actions.traces import remove_traces_now
from league.players.actions.unmerging import undo_merge
from league.roster.actions import add_player
from tests.factories import member, moderator, player

SEND = "/players/fox/picture/"


def photo(colour="red", size=(900, 600), kind="JPEG", **options):
    file = io.BytesIO()
    Image.new("RGBA" if kind == "PNG" else "RGB", size, colour).save(file, kind, **options)
    return file.getvalue()


def upload(client, data, address=SEND):
    return client.post(address, {"picture": io.BytesIO(data)}, headers={"HX-Request": "true"})


def test_only_the_pixels_are_kept_upright_in_a_small_square():
    turned, exif, file = Image.new("RGB", (800, 800), "blue"), Image.Exif(), io.BytesIO()
    turned.paste("red", (0, 0, 400, 800))
    exif[0x0112], exif[0x010F] = 6, "A camera"  # its left is the top
    turned.save(file, "JPEG", exif=exif)
    webp = square_picture(file.getvalue() + b"<script>")
    kept = Image.open(io.BytesIO(webp))
    assert (kept.format, kept.size) == ("WEBP", (limits.PORTRAIT_SIDE,) * 2)
    assert kept.getpixel((200, 20))[0] > 200 > kept.getpixel((20, 200))[0]
    assert b"camera" not in webp
    assert b"script" not in webp


def test_a_transparent_logo_stays_transparent():
    kept = Image.open(io.BytesIO(square_picture(photo((0, 0, 0, 0), (3, 500), "PNG"))))
    assert kept.getpixel((9, 9))[3] == 0


def test_a_player_sends_and_removes_their_picture(guest, client):
    assert upload(guest, photo()).status_code == 302
    first = player("Fox").portrait_url
    assert f'src="{first}"' in client.get("/players/").text
    assert client.get(first)["Content-Type"] == "image/webp"
    upload(guest, photo("blue"))
    assert client.get(first).status_code == 404
    guest.post(f"{SEND}remove/")
    assert (player("Fox").portrait_url, Portrait.objects.count()) == (None, 0)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture in a known format"),
        (photo()[:700], "damaged or incomplete"),
    ],
    ids=["svg", "cut short"],
)
def test_a_bad_file_leaves_the_earlier_picture(guest, data, cause):
    upload(guest, photo())
    before = player("Fox").portrait_url
    assert cause in upload(guest, data).text
    assert player("Fox").portrait_url == before


def test_a_banned_player_cannot_send_one(guest):
    ban_player(player("Fox"), timezone.now() + timedelta(1), "A rude picture")
    assert "You are banned" in upload(guest, photo()).text


def test_a_members_picture_takes_their_link(guest):
    assert upload(member("Fox"), photo()).status_code == 302
    assert guest.post(f"{SEND}remove/").status_code == upload(guest, photo()).status_code == 403
    assert "Open your personal link" in guest.get("/players/fox/edit/").text


def test_only_those_who_may_change_it_are_offered_that(event):
    send_portrait(player("Fox"), photo())
    mod, link = moderator("Moth"), "/players/fox/edit/"
    assert link in mod.get("/players/fox/").text
    moderator("Fox")
    assert link not in mod.get("/players/fox/").text


def test_a_private_league_keeps_its_pictures(guest, client):
    upload(guest, photo())
    League.objects.create(private=True)
    assert client.get(player("Fox").portrait_url).status_code == 302
    assert "private" in guest.get(player("Fox").portrait_url)["Cache-Control"]


def test_an_organiser_removes_one_in_the_admin(guest, organiser):
    upload(guest, photo())
    assert player("Fox").portrait_url in organiser.get("/admin/league/portrait/").text
    organiser.post(f"/admin/league/portrait/{Portrait.objects.get().pk}/delete/", {"post": "yes"})
    assert player("Fox").portrait_url is None


def test_the_api(api, event):
    address = f"/api/v1{SEND}"
    assert api.put(address, b"", content_type="image/png").status_code == 400
    sent = api.put(address, photo(), content_type="image/jpeg").json()
    assert sent["picture"] == player("Fox").portrait_url is not None
    assert api.delete(address).status_code == 204
    assert api.get("/api/v1/players/fox/").json()["picture"] is None


def test_a_merge_hands_it_over_and_back(event):
    send_portrait(foxx := add_player("Foxx"), photo())
    digest = foxx.portrait_digest
    merge = merge_players(foxx, player("Fox"))
    assert player("Fox").portrait_digest == digest
    undo_merge(merge)
    assert (player("Foxx").portrait_digest, player("Fox").portrait_digest) == (digest, "")


def test_anonymising_leaves_no_picture_also_of_a_merged_record(event):
    fox, foxx = player("Fox"), add_player("Foxx")
    send_portrait(fox, photo())
    send_portrait(foxx, photo("blue"))
    merge_players(foxx, fox)
    assert inline_faces([fox])[fox.pk].endswith(b64encode(square_picture(photo())).decode())
    anonymise_player(fox)
    assert (fox.portrait_url, Portrait.objects.count(), Merge.objects.count()) == (None, 0, 0)


@pytest.mark.slow
def test_a_backup_has_it_until_the_player_is_anonymised(transactional_db):
    send_portrait(fox := add_player("Fox"), photo())
    picture, backup = inline_faces([fox]), back_up_before(Occasion.HOURLY)
    restore_league(io.BytesIO(downloaded := backup.read_bytes()))
    assert inline_faces([player("Fox")]) == picture != {}
    anonymise_player(fox)
    remove_traces_now()
    with zipfile.ZipFile(backup) as cleaned:
        everything = b"".join(map(cleaned.read, cleaned.namelist())).decode()
    assert picture[fox.pk][-40:] not in everything
    for file in (backup.read_bytes(), downloaded):
        restore_league(io.BytesIO(file))
        assert (player("Anonymous 1").portrait_url, Portrait.objects.count()) == (None, 0)
