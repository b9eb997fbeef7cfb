"""Runs a guard's plan around a plain function, a coroutine function, or either kind of generator."""

import inspect
from collections.abc import AsyncIterable, AsyncIterator, Callable, Generator, Iterator, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar

from axon_lsp.runtime.inputs.fields import MAX_TEXT_CHARACTERS, too_long, wrong_type
from axon_lsp.runtime.values.refusal import Refusal

T = TypeVar("T")


@dataclass(frozen=True)
class Returned:
    """What a call gave, with a stream read to its end."""

    value: Any
    pieces: tuple[str, ...] | None = None
    streamed: bool = False

    def replay(self) -> tuple[str, ...]:
        return (self.value,) if self.pieces is None else self.pieces


Call = Callable[[], object]
Plan = Generator[Call, Returned, T]
Planner = Callable[[tuple[Any, ...], dict[str, Any]], Plan[Returned]]


def wrap(function: Callable[..., object], plan: Planner) -> Callable[..., Any]:
    """A callable of the same kind as `function`. A generator gives nothing until all of its text is judged."""

    def plain(*args: Any, **kwargs: Any) -> object:
        returned = _run(plan(args, kwargs))
        return iter(returned.replay()) if returned.streamed else returned.value

    def generator(*args: Any, **kwargs: Any) -> Iterator[str]:
        yield from _run(plan(args, kwargs)).replay()

    async def coroutine(*args: Any, **kwargs: Any) -> object:
        return (await _run_async(plan(args, kwargs))).value

    async def async_generator(*args: Any, **kwargs: Any) -> AsyncIterator[str]:
        for piece in (await _run_async(plan(args, kwargs))).replay():
            yield piece

    kinds: list[tuple[Callable[[object], bool], Callable[..., Any]]] = [
        (inspect.isasyncgenfunction, async_generator),
        (inspect.iscoroutinefunction, coroutine),
        (inspect.isgeneratorfunction, generator),
    ]
    forms = (function, type(function).__call__)
    wrapper = next((wrapper for form in forms for is_kind, wrapper in kinds if is_kind(form)), plain)
    return wraps(function)(wrapper)


class _Buffer:
    """A stream's strings make up the output; a mapping in it adds fields, such as `confidence`."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._fields: dict[str, object] = {}
        self._size = 0

    def add(self, piece: object) -> None:
        if isinstance(piece, str):
            self._pieces.append(piece)
            self._size += len(piece)
            if self._size > MAX_TEXT_CHARACTERS:
                raise too_long("The stream")
        elif isinstance(piece, Mapping) and "output" not in piece:
            self._fields.update(piece)
        else:
            raise wrong_type("yield", "a string, or a mapping of fields other than `output`", piece)

    def returned(self) -> Returned:
        return Returned({**self._fields, "output": "".join(self._pieces)}, tuple(self._pieces), streamed=True)


def _advance(plan: Plan[Returned], reply: Returned | None) -> Call | Returned:
    try:
        return next(plan) if reply is None else plan.send(reply)
    except StopIteration as finished:
        returned: Returned = finished.value
        return returned


def _run(plan: Plan[Returned]) -> Returned:
    wanted = _advance(plan, None)
    while not isinstance(wanted, Returned):
        value = wanted()
        if inspect.isawaitable(value) or isinstance(value, AsyncIterable):
            if inspect.iscoroutine(value):
                value.close()
            raise Refusal("A callable gave an async value to a guard that cannot await. Guard an `async def` instead.")
        wanted = _advance(plan, _collect(value))
    return wanted


def _collect(value: object) -> Returned:
    if not isinstance(value, Iterator):
        return Returned(value)
    buffer = _Buffer()
    try:
        for piece in value:
            buffer.add(piece)
    finally:
        if isinstance(value, Generator):
            value.close()
    return buffer.returned()


async def _run_async(plan: Plan[Returned]) -> Returned:
    from asyncio import to_thread

    # Judging and the audit log's lock and flush would stall the host's event loop.
    wanted = await to_thread(_advance, plan, None)
    while not isinstance(wanted, Returned):
        wanted = await to_thread(_advance, plan, await _collect_async(wanted()))
    return wanted


async def _collect_async(value: object) -> Returned:
    if inspect.isawaitable(value):
        value = await value
    if not isinstance(value, AsyncIterable):
        return _collect(value)
    buffer = _Buffer()
    try:
        async for piece in value:
            buffer.add(piece)
    finally:
        if inspect.isasyncgen(value):
            await value.aclose()
    return buffer.returned()
