"""The pair on the command line, or pairs from standard input with a line of output for each."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import click

Pair = tuple[str, str]
READ_SIZE = 1 << 18


def given_pair(a: str | None, b: str | None) -> Pair | None:
    """Return the two arguments, or None if there are none."""
    if a is None:
        return None
    if b is None or not (a.strip() and b.strip()):
        raise click.UsageError("Give both A and B, or neither to read tab-separated pairs from standard input.")
    if any("\udc80" <= character <= "\udcff" for character in a + b):
        raise click.UsageError("A or B is not in this system's encoding. Set the terminal to UTF-8.")
    return a, b


def json_line(data: Mapping[str, Any]) -> str:
    return json.dumps(data, ensure_ascii=False)


def scored_lines(pairs: list[Pair], scores: Iterable[float]) -> list[str]:
    return [f"{a}\t{b}\t{score:.6f}" for (a, b), score in zip(pairs, scores, strict=True)]


def answer_lines(answer: Callable[[list[Pair]], Iterable[str]], as_json: bool, longest: int) -> None:
    """Answer all lines that have arrived at once: a file goes in large batches, and a dialogue line by line.

    A bad line is reported and keeps its place in the output. The exit status is then 1.
    """
    number, failed = 0, False
    for lines in _arrivals():
        read = [_read(line, longest) for line in lines]
        answers = iter(answer([pair for pair in read if isinstance(pair, tuple)]))
        output = []
        for item in read:
            number += 1
            if isinstance(item, tuple):
                output.append(next(answers))
            elif item:
                failed, problem = True, f"Line {number} {item}"
                click.echo(f"Error: {problem}", err=True)
                output.append(json_line({"error": problem}) if as_json else "")
        click.echo("".join(f"{line}\n" for line in output).encode(), nl=False)
    if failed:
        raise SystemExit(1)


def _arrivals() -> Iterator[list[bytes]]:
    rest = bytearray()
    while chunk := sys.stdin.buffer.read1(READ_SIZE):  # type: ignore[union-attr]
        whole, newline, begun = chunk.rpartition(b"\n")
        if newline:
            yield bytes(rest + whole).split(b"\n")
            rest.clear()
        rest += begun
    yield [bytes(rest)]


def _read(line: bytes, longest: int) -> Pair | str:
    """Return a line's first two columns, or what is wrong with it, or nothing for a blank line."""
    try:
        text = line.decode().removeprefix("\ufeff").rstrip()
    except UnicodeDecodeError:
        return "is not UTF-8. Convert the input, as with `iconv -f GBK -t UTF-8`."
    if not text:
        return ""
    a, b, *_ = [*map(str.strip, text.split("\t")), ""]
    if not (a and b) or "\r" in text:
        return "is not a pair. Put one pair on a line, with a tab between its two texts."
    if max(len(a), len(b)) > longest:
        return f"has a text of over {longest} characters. Split it."
    return a, b
