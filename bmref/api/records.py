"""Gives the core's calls the database and the user's files."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from bmref.core.questions.oracle.records import Records
from bmref.store.database import with_library
from bmref.store.library import Library

if TYPE_CHECKING:
    from bmref.core.questions.oracle.house import Answer
    from bmref.core.table.table import Table

P = ParamSpec("P")
T = TypeVar("T")


def stored_records(library: Library) -> Records:
    return Records(library, _remembered_table, lambda: _house_rulings(library))


def _house_rulings(library: Library) -> "Mapping[str, Answer]":
    from bmref.store.house_store import remembered_house

    return {id: point.ruling for id, point in remembered_house(library).items()}


def _remembered_table() -> "Table | None":
    from bmref.api.remembered import remembered_table

    return remembered_table()


def with_records(call: Callable[Concatenate[Records, P], T]) -> Callable[P, T]:
    """The call without its first argument."""
    from bmref.core.questions.oracle.options import Options

    signature = inspect.signature(call)

    @wraps(call)
    def public(*args: P.args, **kwargs: P.kwargs) -> T:
        if unknown := kwargs.keys() - signature.parameters.keys() - Options.__optional_keys__:
            raise TypeError(f"{call.__name__}() got an unexpected keyword argument {', '.join(sorted(unknown))}")
        return with_library(lambda library: call(stored_records(library), *args, **kwargs))

    public.__signature__ = signature.replace(parameters=[*signature.parameters.values()][1:])  # type: ignore[attr-defined]
    return public
