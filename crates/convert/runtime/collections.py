"""Arrays, vectors and maps."""

import math
from typing import Any, Optional

from .numbers import equal, rank, unordered
from .texts import text
from .values import Type, Value, boxed, cast, checked, described, fail, is_number, misfit

FIRST = {"boolean": False, "byte": 0, "short": 0, "int": 0, "long": 0, "double": 0.0, "string": ""}


class Vector:
    def __init__(self, kind: Type, items: Optional[list[Any]] = None) -> None:
        """The items go row after row."""
        self.type, (self.item, *self.sizes) = kind, kind
        self.items = items or [FIRST.get(self.item)] * math.prod(self.sizes)

    def place(self, indexes: Any) -> int:
        """By an index for each size, or by one through all the items."""
        if len(indexes) == 1:
            return checked(indexes[0], "vector", len(self.items))
        at = 0
        for index, size in zip(indexes, self.sizes):
            at = at * size + checked(index, "vector", size)
        return at

    def get(self, *indexes: int) -> Any:
        return self.items[self.place(indexes)]

    def set(self, *parts: Any) -> None:
        """The indexes, and then the item."""
        self.items[self.place(parts[:-1])] = parts[-1]

    def rows(self) -> list[Any]:
        rows = self.items
        for size in reversed(self.sizes[1:]):
            rows = [rows[start : start + size] for start in range(0, len(rows), size)]
        return rows


def identity(key: Value) -> Any:
    """As a dict must have it: every NaN is one key, true is not 1, and an array is no key at all."""
    return None if isinstance(key, (bool, list)) else key if key == key else math.nan


class Dict:
    type = "map"

    def __init__(self) -> None:
        self.entries: dict[Any, Value] = {}

    def get(self, key: Value) -> Value:
        return self.entries.get(identity(key))

    def has(self, key: Value) -> bool:
        return identity(key) in self.entries

    def put(self, key: Value, value: Value) -> None:
        self.entries[identity(key)] = value

    def keys(self) -> list[Value]:
        return list(self.entries)

    def rows(self) -> list[Any]:
        return list(self.entries.items())


def key(value: Value) -> Value:
    is_key = is_number(value) or isinstance(value, str) or hasattr(value, "clix")
    return value if is_key else misfit(value, "a number, a string or an object")


def items_of(sequence: Value) -> list[Any]:
    """An array itself, or a vector's own items."""
    return sequence if isinstance(sequence, list) else sequence.items if isinstance(sequence, Vector) else misfit(sequence, "an array or a vector")


def elements(value: Value) -> list[Value]:
    if isinstance(value, Vector):
        return [boxed(own, value.item) for own in value.items]
    return list(value) if isinstance(value, str) else value if isinstance(value, list) else misfit(value, "an array, a vector or a string")


def length(value: Value) -> int:
    if isinstance(value, (str, list)):
        return len(value)
    return len(value.entries) if isinstance(value, Dict) else value.sizes[0] if isinstance(value, Vector) else misfit(value, "something with a length")


def place(sequence: Value, indexes: tuple[int, ...]) -> tuple[int, tuple[int, ...]]:
    """Where the first indexes lead, and those that are left."""
    if isinstance(sequence, (list, str)):
        return checked(indexes[0], "array" if isinstance(sequence, list) else "string", len(sequence)), indexes[1:]
    if not isinstance(sequence, Vector):
        misfit(sequence, "something with elements")
    count = len(sequence.sizes)
    if len(indexes) < count:
        fail(f"this is {described(sequence.type)}, which needs {count} indexes")
    return sequence.place(indexes[:count]), indexes[count:]


def read(sequence: Value, at: int) -> Value:
    return boxed(sequence.items[at], sequence.item) if isinstance(sequence, Vector) else sequence[at]


def element(value: Value, *indexes: int) -> Value:
    while indexes:
        at, indexes = place(value, indexes)
        value = read(value, at)
    return value


def replace(sequence: Value, *parts: Any) -> None:
    """The indexes, and then the new value."""
    if isinstance(sequence, str):
        fail("this is a string, whose characters cannot be changed")
    at, rest = place(sequence, parts[:-1])
    if rest:
        replace(read(sequence, at), *rest, parts[-1])
    else:
        items_of(sequence)[at] = cast(parts[-1], sequence.item) if isinstance(sequence, Vector) else parts[-1]


def item(value: Value, index: int) -> Value:
    return value[index] if type(value) in (list, str) and 0 <= index < len(value) else element(value, index)


def store(sequence: Value, index: int, value: Value) -> None:
    if type(sequence) is list and 0 <= index < len(sequence):
        sequence[index] = value
    else:
        replace(sequence, index, value)


copy = list.copy


def insert(array: list[Value], index: int, value: Value) -> None:
    if not 0 <= index <= len(array):
        fail(f"there is no index {index} to insert at: only 0 to {len(array)}")
    array.insert(index, value)


def pop(array: list[Value]) -> Value:
    return array.pop() if array else fail("the array is empty, so there is nothing to pop")


def remove(collection: Value, key: Value) -> Value:
    if isinstance(collection, list):
        return collection.pop(checked(cast(key, "long"), "array", len(collection)))
    return collection.entries.pop(identity(key), None) if isinstance(collection, Dict) else misfit(collection, "an array or a map")


def find(within: Value, sought: Value) -> int:
    if isinstance(within, str):
        return within.find(cast(sought, "string"))
    return next((index for index, value in enumerate(items_of(within)) if equal(value, sought)), -1)


def join(sequence: Value, separator: str) -> str:
    return separator.join(map(text, items_of(sequence)))


def sort(sequence: Value) -> None:
    items = items_of(sequence)
    if len(items) < 2:
        return
    is_text, is_truths = isinstance(items[0], str), isinstance(sequence, Vector) and sequence.item == "boolean"
    for index, own in enumerate(items):
        if not (isinstance(own, str) if is_text else is_number(own) or is_truths):
            unordered(items[0], items[max(index, 1)])
    items.sort(key=None if is_text else rank)
