"""The real settings, with a scratch data folder. DATABASE_URL runs the tests on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

os.environ["EVENSIDE_DATA"] = tempfile.mkdtemp(prefix="evenside-tests-")
atexit.register(shutil.rmtree, os.environ["EVENSIDE_DATA"], ignore_errors=True)
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright runs an event loop in the test's thread

from league.site.settings import *  # noqa: F403
from league.site.settings import DATA_FOLDER, DATABASES, SQLITE

# A file, because threads cannot share a database in memory; it need not survive a power cut.
SQLITE["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
SQLITE["OPTIONS"]["init_command"] += "; PRAGMA synchronous = OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # spares each test client the indexing of every static file
