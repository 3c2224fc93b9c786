import sys
from getpass import getpass

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from league.accounts.actions import reset_password
from league.core.names import name_key
from league.core.refusal import Refusal
from league.management.base import LeagueCommand


class Command(LeagueCommand):
    help = (
        "Sets an organiser's password, and ends any lockout. "
        "It asks for the password, or reads a line from a pipe."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="?", help="the organiser, if there are several")

    def run(self, name: str | None, **_: object) -> None:
        organiser = organiser_named(name)
        reset_password(organiser, ask_for_password(organiser))
        self.stdout.write(f"{organiser} can sign in with the new password.")


def organiser_named(name: str | None) -> User:
    organisers = list(User.objects.filter(is_staff=True).order_by("username"))
    if not organisers:
        raise Refusal(
            "This league has no organiser yet. `evenside serve` prints a link to become one."
        )
    found = [user for user in organisers if not name or name_key(user.username) == name_key(name)]
    if len(found) != 1:
        fault = f"There is no organiser called {name}." if name else "Say whose password to set."
        raise Refusal(f"{fault} The organisers: {', '.join(map(str, organisers))}.")
    return found[0]


def ask_for_password(organiser: User) -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    try:
        password = getpass(f"New password for {organiser}: ")
        again = getpass("Again: ")
    except (EOFError, KeyboardInterrupt):
        raise Refusal("Stopped. The password is as it was.") from None
    if password != again:
        raise Refusal("The two passwords differ. The password is as it was.")
    return password
