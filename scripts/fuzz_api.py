"""Runs Schemathesis against the API of a scratch demo league. It needs the `benchmarks` extra.

python scripts/fuzz_api.py [SEED]

It fails on a server error, a traceback in the log, or an answer that differs from the schema.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

EVENSIDE = [sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py")]
GREETING = re.compile(r"running at (?P<url>\S+).*Its data is in (?P<data>.+)\. Stop it", re.DOTALL)
# Things that the demo has, or nearly every request would end at a 404.
CONFIG = """
seed = {seed}
max-time = 90
continue-on-failure = true
headers = {{ Authorization = "Token {token}" }}
generation = {{ max-examples = 25, no-shrink = true, database = "none" }}

[checks]
enabled = false
not_a_server_error.enabled = true
status_code_conformance.enabled = true
content_type_conformance.enabled = true
response_schema_conformance.enabled = true

[[operations]]
include-path-regex = "/games/"
parameters = {{ "path.slug" = "foosball" }}

[[operations]]
include-path-regex = "/players/"
parameters = {{ "path.slug" = "moth" }}

[[operations]]
include-path-regex = "/events/"
parameters = {{ "path.slug" = "demo-lan" }}

[[operations]]
include-path-regex = "/(matches|seasons|tournaments)/"
exclude-method = "DELETE"
parameters = {{ "path.id" = 1 }}
"""


def fuzz(folder: Path, url: str, data: str, seed: int) -> int:
    printed = subprocess.check_output(
        [*EVENSIDE, "token", "fuzzer"], env=os.environ | {"EVENSIDE_DATA": data}, encoding="utf-8"
    )
    config = CONFIG.format(seed=seed, token=printed.split()[-1])
    (folder / "schemathesis.toml").write_text(config, encoding="utf-8")
    words = [sys.executable, "-m", "schemathesis.cli", "run", f"{url}/api/schema/"]
    return subprocess.call(words, cwd=folder)


def main(seed: int) -> int:
    os.environ.pop("DATABASE_URL", None)  # never a real league
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as log:
        with subprocess.Popen(
            [*EVENSIDE, "serve", "--demo", "--host", "127.0.0.1", "--port", "0"],
            env=os.environ | {"EVENSIDE_DATA": folder},
            stdout=subprocess.PIPE,
            stderr=log,
            encoding="utf-8",
        ) as server:
            try:
                greeting, status = "", 1
                for line in server.stdout or ():
                    greeting += line
                    if found := GREETING.search(greeting):
                        status = fuzz(Path(folder), found["url"], found["data"], seed)
                        break
            finally:
                server.terminate()
        log.seek(0)
        tracebacks = re.findall(r"^Traceback.*\n(?: .*\n)+.*", log.read(), re.MULTILINE)
    print(*dict.fromkeys(tracebacks), f"Tracebacks in the log: {len(tracebacks)}", sep="\n\n")
    return status or len(tracebacks) > 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1))
