"""Talks to `clix sim`."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any


class Refused(Exception):
    pass


class Sim:
    def __init__(self, requests: IO[str], answers: IO[str]) -> None:
        self.requests, self.answers = requests, answers
        self.status: dict[str, Any] = json.loads(answers.readline())

    def ask(self, **request: object) -> dict[str, Any]:
        print(json.dumps(request), file=self.requests, flush=True)
        answer: dict[str, Any] = json.loads(self.answers.readline())
        if "refused" in answer:
            raise Refused(f"{request}: {answer['refused']}")
        return answer

    def send(self, **request: object) -> None:
        """For a request that is answered with a status."""
        self.status = self.ask(**request)


@contextmanager
def running(binary: str, game: str) -> Iterator[Sim]:
    pipe = subprocess.PIPE
    with subprocess.Popen([binary, "sim", game], stdin=pipe, stdout=pipe, text=True) as clix:
        assert clix.stdin and clix.stdout
        yield Sim(clix.stdin, clix.stdout)
