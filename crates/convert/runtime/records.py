"""A game's objects and variables, whose values the engine keeps."""

from typing import Any, Optional

from .link import first, link
from .values import CLASSES, Value, boxed, unboxed


class Field:
    def __init__(self, key: str, name: str, kind: str, known: Optional[str] = None) -> None:
        """`key` is that of the class, and `known` the engine's name for the field."""
        self.key, self.kind, self.name, self.is_engines = key, kind, known or name, key.startswith("&")

    def __get__(self, owner: Any, _: Any = None) -> Value:
        visit = link.visit
        if owner is None:
            return self
        if not visit:
            return vars(owner)[self] if self in vars(owner) else vars(owner).setdefault(self, first(self.kind))
        place, known = (visit.handle_of(owner), self.key, self.name), visit.known[self.is_engines]
        if place not in known:
            value = visit.ask({"get": place})
            # A value of any type is kept as an array of one.
            known[place] = next(iter(value), None) if self.kind == "any" else unboxed(value)
        return known[place]

    def __set__(self, owner: Any, value: Value) -> None:
        visit = link.visit
        if not visit:
            vars(owner)[self] = value
            return
        typed = [value] if self.kind == "any" else boxed(value, self.kind) if self.kind in ("byte", "short") else value
        place, written = (visit.handle_of(owner), self.key, self.name), visit.encode(typed)
        visit.changes.append({"set": [place, written]})
        visit.known[self.is_engines][place] = value


class Kept:
    def __setattr__(self, name: str, value: Value) -> None:
        if not isinstance(getattr(type(self), name, None), Field):
            raise AttributeError(f"`{name}` is not declared, so the engine would not keep it")
        object.__setattr__(self, name, value)


class Record(Kept):
    """Every class of a game extends this. Its `clix` has its name, and each field's name and type."""

    clix: list[Any]
    __key__: str

    def __init_subclass__(cls) -> None:
        if "clix" in vars(cls):
            key, *fields = cls.clix
            CLASSES[key], cls.__key__, cls.clix = cls, key, [key.lstrip("&"), *fields]
            for field in fields:
                setattr(cls, field[0], Field(key, *field))

    def __init__(self) -> None:
        if link.visit:
            link.visit.adopt(self)


class Variables(Kept):
    pass


variables = Variables()
TYPES: dict[str, str] = {}


def state(**types: str) -> Any:
    """A game's variables, each with its type."""
    TYPES.update(types)
    for name, kind in types.items():
        setattr(Variables, name, Field("", name, kind))
    return variables
