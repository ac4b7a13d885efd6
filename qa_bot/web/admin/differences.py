"""How two states of an entry differ, field by field."""

from collections.abc import Iterator
from dataclasses import dataclass

from qa_bot.faq import FIELDS, Entry

_CONTEXT = 40  # characters kept on each side of a change


@dataclass(frozen=True, slots=True)
class Difference:
    """What went and what came in one field, between the text that stayed."""

    label: str
    removed: tuple[str, ...]
    added: tuple[str, ...]
    start: str = ""
    end: str = ""


def differences(before: Entry, after: Entry) -> Iterator[Difference]:
    """Yield a difference for each field that is not the same."""
    for name in Entry.__dataclass_fields__:
        old, new = getattr(before, name), getattr(after, name)
        if old == new:
            continue
        if name in ("question", "answer"):
            yield _edited(FIELDS[name], old, new)
        else:
            old, new = _items(name, old), _items(name, new)
            went, came = _without(old, new), _without(new, old)
            yield Difference(FIELDS[name], went, came, "" if went or came else "顺序有调整")


def _edited(label: str, old: str, new: str) -> Difference:
    """Mark all that lies between the shared start and end: unlike difflib, in linear time."""
    start = _shared_start(old, new)
    old, new = old.removeprefix(start), new.removeprefix(start)
    end = _shared_start(old[::-1], new[::-1])[::-1]
    return Difference(
        label,
        (old.removesuffix(end),),
        (new.removesuffix(end),),
        start if len(start) <= _CONTEXT else "…" + start[-_CONTEXT:],
        end if len(end) <= _CONTEXT else end[:_CONTEXT] + "…",
    )


def _shared_start(a: str, b: str) -> str:
    return a[: next((place for place, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), len(b))]


def _items(name: str, value: object) -> tuple[str, ...]:
    if isinstance(value, tuple):
        return tuple(f"编号 {item}" for item in value) if name == "related" else value
    if isinstance(value, bool):
        return ("启用" if value else "停用",)
    return (str(value),) if value else ()


def _without(items: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    excluded = set(others)
    return tuple(item for item in items if item not in excluded)
