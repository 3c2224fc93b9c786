from pathlib import PurePath

from django.http import HttpResponse
from django.utils.http import content_disposition_header

CONTENT_TYPES = {".csv": "text/csv", ".jsonl": "application/jsonl", ".html": "text/html"}


def download(text: str, file_name: str) -> HttpResponse:
    suffix = PurePath(file_name).suffix
    # Without the byte order mark, Excel garbles accents.
    content = text.encode("utf-8-sig" if suffix == ".csv" else "utf-8")
    headers = {"Content-Disposition": content_disposition_header(True, file_name)}
    return HttpResponse(content, f"{CONTENT_TYPES[suffix]}; charset=utf-8", headers=headers)
