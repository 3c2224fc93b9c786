from league.files.parsing.options import ReadOptions
from league.files.parsing.reading import open_match_file


def read_matches(data, filename="", options=None):
    return open_match_file(data, filename, options or ReadOptions()).read()
