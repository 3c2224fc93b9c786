"""Reading a file as a command does, and following the answers that it prints."""

import re
import shlex
from argparse import ArgumentParser
from collections import deque

from league.core.refusal import Refusal
from league.files.parsing.arguments import add_file_arguments, read_file_argument

PRINTED_ANSWER = re.compile(r"^  .*?: (--.*)$", re.MULTILINE)
PARSER = ArgumentParser(exit_on_error=False)
add_file_arguments(PARSER)


def read_with(path, flags):
    return read_file_argument(vars(PARSER.parse_args([str(path), *shlex.split(" ".join(flags))])))


def follow_answers(path, rounds):
    """Each reading that the printed answers lead to, those that take the fewest first."""
    waiting, seen = deque([()]), set()
    while waiting:
        flags = waiting.popleft()
        try:
            yield read_with(path, flags)
        except Refusal as refusal:
            for answer in PRINTED_ANSWER.findall(str(refusal).replace("YYYY", "2024")):
                chosen = frozenset([*flags, answer])
                if len(chosen) <= rounds and chosen not in seen:
                    seen.add(chosen)
                    waiting.append((*flags, answer))
