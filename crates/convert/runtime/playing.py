"""Runs a game for the engine: describes it, and then runs what the engine asks for."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Optional

from .link import Stop, Visit, link, receive
from .records import TYPES, variables
from .running import report, run, take
from .values import CLASSES

FORMAT = 1

Step = Callable[[], None]


def declared(fields: Iterable[Sequence[str]]) -> list[list[str]]:
    return [[name, "array" if kind == "any" else kind] for name, kind, *_ in fields]


def serve(description: dict[str, Any], tasks: list[Callable[[Any], Any]]) -> None:
    # The standard output is the pipe.
    pipe, sys.stdout = sys.stdout, sys.stderr
    print("clix-game", json.dumps([FORMAT, description]), file=pipe, flush=True)
    while True:
        message = receive()
        visit = link.visit = Visit(pipe, variables)
        try:
            result = tasks[message["run"]](visit.take(message))
            visit.gather()
            last: dict[str, Any] = {"return": int(result) if isinstance(result, int) else 0}
        except Stop:
            continue
        except Exception as error:
            visit.changes, last = [], {"fail": report(error)}
        if not visit.is_over:
            visit.send(last)


def play(
    title: Optional[str] = None,
    players: Optional[Sequence[int]] = None,
    vectors: Sequence[str] = (),
    raises: Sequence[str] = (),
    constants: Sequence[Step] = (),
    start: Sequence[Step] = (),
    handlers: Sequence[Any] = (),
) -> None:
    """With no engine, it only runs the start, as `clix run` does.

    `vectors` has the types of those that are kept in arrays or maps. `raises` has the events that the game raises, and that
    are thus no verbs. Each handler is its event, its classes and its function.
    """
    if "--engine" not in sys.argv:
        return run(*constants, *start)
    calls = re.findall(r"\bworld\.([a-z]\w*)\(", Path(sys.argv[0]).read_text(encoding="utf-8"))
    description = {
        "title": title,
        "players": players,
        "vectors": vectors,
        "raises": raises,
        "classes": [[key, getattr(own.__base__, "__key__", None), declared(own.clix[1:])] for key, own in CLASSES.items()],
        "variables": declared(TYPES.items()),
        "handlers": [[event, [own and own.__key__ for own in classes]] for event, classes, _ in handlers],
        "calls": [name.replace("_", "-") for name in calls],
    }
    tasks: list[Callable[[Any], Any]] = [
        lambda _: [step() for step in constants],
        lambda _: [step() for step in start],
        lambda made: made.cons0() if hasattr(made, "cons0") else None,
        *(handler for *_, handler in handlers),
    ]
    take(lambda: serve(description, tasks))
