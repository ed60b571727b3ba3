"""Values that carry their types. A byte, a short and a long are subclasses of int."""

from collections.abc import Callable
from typing import Any, NoReturn

Value = Any
# A name, a class, or a list of a vector's item and sizes.
Type = Any
# A game's, by their keys.
CLASSES: dict[str, Any] = {}


class Fault(Exception):
    """What `try` catches, as its message."""


class Thrown(Exception):
    """Has the value as its argument."""


def fail(message: str) -> NoReturn:
    raise Fault(message)


class byte(int):
    pass


class short(int):
    pass


class long(int):
    pass


# Each widens to those after it.
NUMBERS = {"byte": byte, "short": short, "int": int, "long": long, "double": float}
WIDTHS = {kind: width for width, kind in enumerate(NUMBERS.values())}
NAMES = {kind: name for name, kind in NUMBERS.items()} | {bool: "boolean", str: "string", list: "array", type(None): None}


def type_of(value: Value) -> Type:
    kind = type(value)
    if kind in NAMES:
        return NAMES[kind]
    if hasattr(kind, "clix"):
        return kind
    return value.type if hasattr(value, "type") else kind.__name__


def type_name(kind: Type) -> str:
    if isinstance(kind, list):
        return f"vector {type_name(kind[0])} ({' '.join(map(str, kind[1:]))})"
    return kind if isinstance(kind, str) else str(kind.clix[0])


def described(kind: Type) -> str:
    return "null" if kind is None else f"{'an' if type_name(kind)[0] in 'aeioAEIO' else 'a'} {type_name(kind)}"


def misfit(value: Value, wanted: str) -> NoReturn:
    fail(f"this is {described(type_of(value))}, where {wanted} is needed")


def is_number(value: Value) -> bool:
    return type(value) in WIDTHS


def boxed(plain: Any, kind: Type) -> Value:
    return NUMBERS[kind](plain) if isinstance(kind, str) and kind in NUMBERS else plain


def unboxed(value: Value) -> Any:
    return int(value) if isinstance(value, (byte, short, long)) else value


def cast(value: Value, kind: Type) -> Any:
    """A value as a type that it has, or widens to."""
    if isinstance(kind, str) and kind in NUMBERS:
        if is_number(value) and WIDTHS[type(value)] <= WIDTHS[NUMBERS[kind]]:
            return float(value) if kind == "double" else int(value)
    elif type_of(value) == kind or isinstance(kind, type) and (value is None or isinstance(value, kind)):
        return value
    misfit(value, described(kind))


def checked(index: int, what: str, length: int) -> int:
    if 0 <= index < length:
        return index
    if length == 0:
        fail(f"there is no index {index}, because the {what} is empty")
    fail(f"there is no index {index}: the {what} goes from 0 to {length - 1}")


NULL = "this is null, so there is nothing to use"


class Nobody:
    def __getattr__(self, name: str) -> Callable[..., NoReturn]:
        return lambda *_: fail(NULL)


def on(target: Any) -> Any:
    """The object of a call. If it is null, the call fails after its arguments."""
    return Nobody() if target is None else target
