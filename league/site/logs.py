import logging
import re

from django.conf import settings

from league.core.faults import advice_on
from league.core.terminal import spell_out_controls

# Join codes, invitations, links to get in and servers' secrets are part of their addresses.
SECRET_PATH = re.compile(r"(?<!\S)/(j|join|me|welcome|server-log)/\S+")


class TidyRecords(logging.Filter):
    """Keeps secrets out of the log, and puts advice where a traceback would not help."""

    def filter(self, record: logging.LogRecord) -> bool:
        message = SECRET_PATH.sub(r"/\1/…", record.getMessage())
        if record.exc_info and (advice := advice_on(record.exc_info[1], settings.DATA_FOLDER)):
            message, record.exc_info = f"{message} {advice}", None
        record.msg, record.args = spell_out_controls(message), ()
        return True
