"""Running a program: its output, what `try` catches, and how it ends."""

import argparse
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from io import TextIOWrapper
from pathlib import Path
from typing import cast

from .chance import WORD, chance
from .link import call, link
from .texts import explain, text
from .values import NULL, Fault, Thrown, Value

# Calls inside one another, with some for the runtime's own, and the stack that they take before Python 3.11.
DEPTH = 101_000
STACK = 256 << 20


def say(*values: Value) -> None:
    line = " ".join(map(text, values))
    if link.visit:
        call("$print", [line])
    else:
        sys.stdout.write(line + "\n")


def is_null(error: BaseException) -> bool:
    return isinstance(error, AttributeError) and str(error).startswith("'NoneType'")


def caught(error: Exception) -> Value:
    """The value that a `try` gets. Running out of stack or memory is not caught."""
    if isinstance(error, (Thrown, Fault)):
        return error.args[0]
    if is_null(error):
        return NULL
    raise error


def cause(error: Exception) -> str:
    if isinstance(error, Thrown):
        return f"nothing catches this throw: {explain(error.args[0])[:2000]}"
    if isinstance(error, RecursionError):
        return "calls are nested more than 100000 deep, which is the limit: this may be endless recursion"
    return NULL if is_null(error) else str(error) or repr(error)


def report(error: Exception) -> str:
    """Its cause, and the script's calls that led there."""
    calls = traceback.extract_tb(error.__traceback__, -20)
    own = [call for call in calls if Path(call.filename).parent != Path(__file__).parent]
    return f"{cause(error)}\n{''.join(traceback.format_list(own)).rstrip()}"


def run(*steps: Callable[[], None]) -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=0, help="decides every random number and shuffle")
    chance.seed = parser.parse_args().seed % WORD
    take(*steps)


def take(*steps: Callable[[], None]) -> None:
    """Takes the program's steps, on a thread with a large stack."""
    for stream in (sys.stdout, sys.stderr):
        cast(TextIOWrapper, stream).reconfigure(encoding="utf-8", newline="\n")
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    errors: list[Exception] = []

    def take_steps() -> None:
        try:
            for step in steps:
                step()
        except Exception as error:
            errors.append(error)

    sys.setrecursionlimit(DEPTH)
    threading.stack_size(STACK)
    thread = threading.Thread(target=take_steps, daemon=True)
    thread.start()
    thread.join()
    for error in errors:
        sys.stdout.flush()
        sys.exit(f"error: {report(error)}")
