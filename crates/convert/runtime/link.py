"""The pipe to the engine, which keeps a game's state.

Objects stay there, and are read a field at a time. Arrays, maps and vectors are copied here, and each side sends the other those
that it has changed. All of that lasts for one visit, such as a handler's run.
"""

import json
import operator
import re
import sys
from typing import Any, NoReturn, Optional, TextIO

from .collections import FIRST, Dict, Vector
from .values import CLASSES, NULL, NUMBERS, Value, boxed, fail, type_name, type_of, unboxed


class Stop(BaseException):
    """Ends a handler at once, as `refuse` does."""


def first(kind: str) -> Value:
    """What a variable of a declared type starts as."""
    if vector := re.fullmatch(r"vector (.*) \((.*)\)", kind):
        item, sizes = vector.groups()
        return Vector([CLASSES.get(item) or CLASSES.get(f"&{item}", item), *map(int, sizes.split())])
    return [] if kind == "array" else Dict() if kind == "map" else FIRST.get(kind)


def contents(collection: Value) -> list[Value]:
    """Of a map, each key and then its value."""
    if isinstance(collection, Dict):
        return [part for row in collection.rows() for part in row]
    return collection if isinstance(collection, list) else collection.items


def receive() -> Any:
    return json.loads(sys.stdin.buffer.readline() or sys.exit())


class Visit:
    def __init__(self, pipe: TextIO, variables: object) -> None:
        self.pipe = pipe
        self.objects: dict[int, Any] = {0: variables}
        # By the `id` of each of those.
        self.handles = {id(variables): 0}
        # By handle, each collection's contents as the engine has them.
        self.shared: dict[int, list[Value]] = {}
        # The fields that are known: the game's own, and the engine's, which a built-in may change.
        self.known: list[dict[tuple[int, str, str], Value]] = [{}, {}]
        self.changes: list[dict[str, Any]] = []
        self.is_over = False

    def note(self, handle: int, made: Any) -> int:
        self.objects[handle], self.handles[id(made)] = made, handle
        return handle

    def adopt(self, made: Any) -> int:
        """Tells the engine of a new object or collection."""
        handle = self.note(-len(self.objects), made)
        self.changes.append({"new": [handle, getattr(made, "__key__", None) or type_name(type_of(made))]})
        return handle

    def handle_of(self, value: Any) -> int:
        if id(value) in self.handles:
            return self.handles[id(value)]
        if hasattr(value, "__key__"):
            raise RuntimeError("this object is from an earlier event: keep it in `game`, or in a field")
        raise TypeError(
            "the engine keeps only booleans, numbers, strings, lists, `rt.Dict`s, `rt.Vector`s "
            "and objects of the game's classes"
        )

    def encode(self, value: Value) -> Any:
        if value is None or type(value) in (bool, str) or type(value) is int and -(2**31) <= value < 2**31:
            return value
        if isinstance(value, (int, float)):
            return ["long" if type(value) is int else type_of(value), repr(unboxed(value))]
        if id(value) not in self.handles and isinstance(value, (list, Dict, Vector)):
            self.shared[self.adopt(value)] = []
        return ["", self.handle_of(value)]

    def decode(self, written: Any) -> Value:
        if not isinstance(written, list):
            return written
        kind, handle = written
        if isinstance(handle, str):
            return NUMBERS[kind](handle)
        if handle not in self.objects:
            self.note(handle, object.__new__(CLASSES[kind]) if kind in CLASSES else first(kind))
        return self.objects[handle]

    def take(self, message: dict[str, Any]) -> Value:
        """Takes in a message's collections, and gives its value."""
        given = self.decode(message.get("value"))
        for handle, written in message["news"]:
            collection, items = self.objects[handle], [self.decode(item) for item in written]
            if isinstance(collection, Dict):
                collection.entries.clear()
                for key, value in zip(items[::2], items[1::2]):
                    collection.put(key, value)
            else:
                contents(collection)[:] = items if isinstance(collection, list) else map(unboxed, items)
            self.shared[handle] = list(contents(collection))
        return given

    def gather(self) -> None:
        """Notes the collections that have changed here, and those that they have gained."""
        done = 0
        while done < len(self.shared):
            waiting, done = list(self.shared.items())[done:], len(self.shared)
            for handle, before in waiting:
                collection = self.objects[handle]
                now = contents(collection)
                if len(now) == len(before) and all(map(operator.is_, now, before)):
                    continue
                values = [boxed(item, collection.item) for item in now] if isinstance(collection, Vector) else now
                items = [self.encode(value) for value in values]
                self.changes.append({"fill": [handle, items]})
                self.shared[handle] = list(now)

    def send(self, request: dict[str, Any]) -> None:
        changes, self.changes = self.changes, []
        print(json.dumps([request, changes]), file=self.pipe, flush=True)

    def ask(self, request: dict[str, Any]) -> Value:
        if not self.is_over:
            self.send(request)
            answer = receive()
            self.is_over = "stop" in answer
        if self.is_over:
            raise Stop
        value = self.take(answer)
        return fail(answer["fault"]) if "fault" in answer else value


class Link:
    # None while the program runs by itself.
    visit: Optional[Visit] = None


link = Link()


def engine(name: str, *_: Value) -> NoReturn:
    raise NotImplementedError(f"`&{name}` needs a world: run this with `clix play GAME --converted FILE`")


def call(name: str, args: list[Value]) -> Any:
    """Calls a built-in."""
    visit = link.visit
    if not visit:
        # With no world, nothing is anywhere, and this is all that it does.
        return setattr(args[0] or fail(NULL), "destroyed", True) if name == "destroy" else engine(name)
    request = {"call": [name, [visit.encode(arg) for arg in args]]}
    visit.gather()
    visit.known[1].clear()
    return visit.ask(request)
