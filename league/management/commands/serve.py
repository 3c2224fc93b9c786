import io

import segno
from django.conf import settings
from django.core.management.base import CommandParser
from django.db import DatabaseError, connection
from django.urls import reverse

from league.accounts.actions import invite_organiser, someone_can_sign_in
from league.backups.automatic import backup_folder, is_empty, list_backups
from league.core.faults import cause_of
from league.core.network import lan_addresses, site_url
from league.core.refusal import Refusal
from league.demo import build_demo
from league.management.base import LeagueCommand
from league.models import Event, League
from league.site import server
from league.site.database import prepare_database, resume_ratings
from league.site.folders import DATABASE_NAME

EVERY_ADDRESS = "0.0.0.0"


class Command(LeagueCommand):
    help = "Runs the site."
    needs_database = False  # until the port is ours: another server may be using the same league

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=EVERY_ADDRESS, help="default: every address")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument(
            "--demo", action="store_true", help="serve a simulated league, made anew each time"
        )

    def run(self, host: str, port: int, demo: bool, **_: object) -> None:
        if demo and not settings.DEMO:
            raise Refusal("Start the demo with `evenside serve --demo`.")
        with server.listen(host, port) as listener:
            if demo:
                self.stderr.write("Simulating a league...", style_func=str)
                for old in [
                    *settings.DATA_FOLDER.glob(f"{DATABASE_NAME}*"),
                    *backup_folder().glob("*"),
                ]:
                    old.unlink()
            prepare_database()
            resume_ratings()
            if demo:
                build_demo()
            elif is_empty() and (backups := list_backups()):
                self.stderr.write(f"The league is empty. Its newest backup is {backups[0].path}.")
            connection.close()
            port = listener.getsockname()[1]
            server.run(listener, on_ready=lambda: self.greet(host, port))

    def greet(self, host: str, port: int) -> None:
        hosts = lan_addresses() if host == EVERY_ADDRESS else [host]
        here = site_url("127.0.0.1" if host == EVERY_ADDRESS else host, port)
        urls = [site_url(each, port) for each in hosts] or [here]
        here = settings.PUBLIC_URL or here
        picture = io.StringIO()
        segno.make(settings.PUBLIC_URL or urls[0], micro=False).terminal(
            picture, compact=True, border=2
        )

        lines = [picture.getvalue(), f"Evenside is running at {urls[0]}"]
        lines += [f"                also at {url}" for url in urls[1:]]
        if settings.PUBLIC_URL:
            lines.append(f"Its public address is {settings.PUBLIC_URL}")
            if League.load().has_to_choose_readers:
                lines.append("The league is private until an organiser chooses who can read it.")
        elif not hosts:
            lines.append("This computer is on no network, so phones cannot reach it yet.")
        elif host == EVERY_ADDRESS:
            lines += [
                "If phones cannot connect: put them on this computer's Wi-Fi, and let Python",
                "through the firewall (on Windows, set the network to Private). Guest Wi-Fi often",
                "keeps devices apart: use a hotspot instead.",
            ]
        lines.append(f"Its data is in {settings.DATA_FOLDER}. Stop it with Ctrl+C.")
        if settings.DEMO and (event := Event.objects.filter(closed_at=None).first()):
            lines += ["", "The league is simulated. To take part in its event, open"]
            lines.append(f"  {here}{reverse('join-by-code', args=[event.code])}")
        if not someone_can_sign_in():
            try:
                link = reverse("welcome", args=[invite_organiser()])
                lines += [
                    "",
                    "To become the organiser, open this one-time link:",
                    f"  {here}{link}",
                ]
            except DatabaseError as error:
                lines += ["", f"No link for an organiser could be made. {cause_of(error)}"]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
