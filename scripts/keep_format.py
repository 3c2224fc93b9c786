"""Stores the simulated league in today's database and backup formats, for later versions to open.

Usage: python scripts/keep_format.py tests/formats/N, once for each release that changes either.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"
BUILD = "from league.demo import build_demo; build_demo()"
COUNT = """
import json
from django.apps import apps
models = apps.get_app_config("league").get_models()
print(json.dumps({model.__name__: model.objects.count() for model in models}))
"""


def main(target: Path) -> None:
    target.mkdir()  # an earlier format is never written over
    with tempfile.TemporaryDirectory() as folder:

        def evenside(*words: object) -> str:
            environment = os.environ | {"EVENSIDE_DATA": folder, "DATABASE_URL": ""}
            command = [sys.executable, str(MANAGE), *map(str, words)]
            return subprocess.check_output(command, env=environment, encoding="utf-8")

        evenside("doctor")
        evenside("shell", "--verbosity=0", "--command", BUILD)
        sheet = Path(folder, "simulated.csv")
        sheet.write_text("winner,loser\nFox,Żółć\nŻółć,Moth\n", "utf-8")
        evenside("import_matches", sheet, "--game", "Foosball")
        evenside("token", "bot")
        evenside("backup", target / "backup.zip")
        expected = {
            "rows": json.loads(evenside("shell", "--verbosity=0", "--command", COUNT)),
            "foosball": evenside("export_matches", "--game", "Foosball").splitlines(),
        }
        (target / "expected.json").write_text(json.dumps(expected, indent=1) + "\n", "utf-8")
        database = Path(folder, "league.sqlite3").read_bytes()
        (target / "league.sqlite3.gz").write_bytes(gzip.compress(database))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
