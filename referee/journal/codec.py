"""Frozen dataclasses to JSON and back, checked against their type hints.

A dataclass becomes an object whose key "is" names its class: no field can have that name.
A field whose metadata has `stored` false is left out, and comes back as its default.
Not msgspec: it reads no union of dataclasses (KNOCK's moves), and drops in silence a field from a newer version.
"""

import dataclasses
import types
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, Literal, TypeAlias

import numpy as np

TAG = "is"

_Decoder: TypeAlias = Callable[[Any], Any]
_SCALARS = (str, int, float, bool, type(None))


class MalformedError(ValueError):
    """The data is not what its type promises."""


class UnknownNameError(ValueError):
    """A class, field or choice that this version does not have: a newer one may have written it."""


def encode(value: Any) -> Any:
    if type(value) in _SCALARS:
        return value
    if dataclasses.is_dataclass(value):
        stored = (field.name for field in dataclasses.fields(value) if field.metadata.get("stored", True))
        return {TAG: type(value).__name__, **{name: encode(getattr(value, name)) for name in stored}}
    if isinstance(value, tuple | list):
        return [encode(item) for item in value]
    if isinstance(value, frozenset):
        return sorted((encode(item) for item in value), key=str)
    if isinstance(value, Mapping):
        return {key: encode(item) for key, item in value.items()}
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"a journal cannot hold a {type(value).__name__}")


class Decoder:
    """Builds the given classes, and those that their fields name."""

    def __init__(self, classes: Iterable[type]) -> None:
        self._classes: dict[str, type] = {}
        for cls in classes:
            if self._classes.setdefault(cls.__name__, cls) is not cls:
                raise TypeError(f"two kinds of event are named {cls.__name__}")
        self._fields: dict[type, dict[str, _Decoder]] = {}

    def decode(self, data: Any) -> Any:
        name = _expect(_expect(data, dict).get(TAG), str)
        if name not in self._classes:
            raise UnknownNameError(name)
        return self._dataclass(self._classes[name], data)

    def _dataclass(self, cls: type, data: Any) -> Any:
        if _expect(data, dict).get(TAG) != cls.__name__:
            raise MalformedError(f"{cls.__name__} expected")
        if cls not in self._fields:
            hints = typing.get_type_hints(cls)
            self._fields[cls] = {field.name: self._decoder(hints[field.name]) for field in dataclasses.fields(cls)}
        fields = self._fields[cls]
        try:
            values = {name: fields[name](item) for name, item in data.items() if name != TAG}
        except KeyError as error:
            raise UnknownNameError(f"{cls.__name__}.{error.args[0]}") from None
        try:
            return cls(**values)
        except (TypeError, ValueError) as error:
            raise MalformedError(str(error)) from None

    def _decoder(self, hint: Any) -> _Decoder:
        origin, arguments = typing.get_origin(hint), typing.get_args(hint)
        if hint is Any:
            return lambda data: data
        if hint is object:
            return self.decode
        if hint in (int, float):
            return _whole_number if hint is int else _number
        if hint in _SCALARS:
            return lambda data: _expect(data, hint)
        if isinstance(hint, type) and dataclasses.is_dataclass(hint):
            return lambda data: self._dataclass(hint, data)
        if isinstance(hint, type) and issubclass(hint, Enum):
            return lambda data: hint(_choice(data, [member.value for member in hint]))
        if origin is Literal:
            return lambda data: _choice(data, arguments)
        if origin in (typing.Union, types.UnionType):
            arms = [self._decoder(arm) for arm in arguments]
            return lambda data: _first_fit(data, arms)
        if origin is tuple and arguments[-1] is not Ellipsis:
            places = [self._decoder(place) for place in arguments]
            return lambda data: _fixed_tuple(data, places)
        if origin in (tuple, frozenset):
            item = self._decoder(arguments[0])
            return lambda data: origin(map(item, _expect(data, list)))
        if origin in (Mapping, dict) and arguments[0] is str:
            item = self._decoder(arguments[1])
            return lambda data: {key: item(value) for key, value in _expect(data, dict).items()}
        raise TypeError(f"a journal cannot hold a {hint}")


def _expect(data: Any, kind: type) -> Any:
    if type(data) is not kind:
        raise MalformedError(f"{kind.__name__} expected")
    return data


def _whole_number(data: Any) -> Any:
    if abs(_expect(data, int)) > 2**128:
        raise MalformedError("number too large")
    return data


def _number(data: Any) -> Any:
    return data if type(data) is float else _whole_number(data)


def _choice(data: Any, choices: Sequence[Any]) -> Any:
    if data in choices:
        return choices[choices.index(data)]
    raise UnknownNameError(_expect(data, str))


def _fixed_tuple(data: Any, places: Sequence[_Decoder]) -> tuple[Any, ...]:
    if len(_expect(data, list)) != len(places):
        raise MalformedError(f"{len(places)} items expected")
    return tuple(place(item) for place, item in zip(places, data, strict=True))


def _first_fit(data: Any, arms: Sequence[_Decoder]) -> Any:
    failure: ValueError = MalformedError("no type fits")
    for arm in arms:
        try:
            return arm(data)
        except UnknownNameError as error:
            failure = error
        except MalformedError:
            continue
    raise failure
