"""Parsing JSON, JSON Lines, YAML and XML into lists, dicts and strings, without losing a repeated key."""

import json
import re
from typing import Any

from qa_bot.faq.limits import MAX_BYTES, MAX_DEPTH, MAX_ROWS
from qa_bot.faq.reading import FaqError, Findings

TOO_DEEP = f"文件的嵌套超过了 {MAX_DEPTH} 层，不像是问答文件。请整理成“问题、答案”的列表后重新导入。"


class Repeated(list[Any]):
    """The values of a key that one object has more than once."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    merged = dict(pairs)
    if len(merged) < len(pairs):
        gathered: dict[str, Repeated] = {}
        for key, value in pairs:
            gathered.setdefault(key, Repeated()).append(value)
        return {key: values if len(values) > 1 else values[0] for key, values in gathered.items()}
    return merged


# Numbers stay as they were written: 1.10 is not 1.1.
_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=str, parse_float=str, parse_constant=str, strict=False)
_LENIENCIES = re.compile(r'("(?:[^"\\]|\\.)*+"?)|//[^\n]*|/\*.*?(?:\*/|\Z)|,(?=\s*+[\]}])', re.DOTALL)
_BETWEEN = re.compile(r"[\s,]*(?:\d+\t)?")


def parse_json(text: str, findings: Findings) -> list[tuple[str, Any]]:
    """Return each top-level value with its place. Of JSON Lines, a broken line is skipped; other faults are refused."""
    try:
        return _json_values(text, findings)
    except json.JSONDecodeError:
        # Comments and trailing commas are common in files that are kept by hand.
        text = _LENIENCIES.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)
    try:
        return _json_values(text, findings)
    except json.JSONDecodeError as error:
        where = f"第 {error.lineno} 行第 {error.colno} 个字符附近"
        raise FaqError(f"JSON 格式有误：{where}。请检查那里的引号、逗号和括号，以及文件是否完整。") from error


def _json_values(text: str, findings: Findings) -> list[tuple[str, Any]]:
    lines = text.split("\n")
    whole = [bool(re.match(r"(\d+\t)?[{\[].*[}\]],?\s*$", line)) for line in lines[:50] if line.strip()]
    values = []
    if sum(whole) > 1 and sum(whole) > len(whole) / 2 and not re.match(r"\s*\[\s*[{\[\n]", text):
        if len(lines) - lines.count("") > MAX_ROWS:
            raise FaqError.too_many_rows()
        for number, line in enumerate(lines, 1):
            if line := line.strip(" \t,") if line[:1] == "{" else line[_skip(line, 0) :].rstrip(" \t,"):
                try:
                    values.append((f"第 {number} 行", _DECODER.decode(line)))
                except json.JSONDecodeError as error:
                    findings.skip(f"第 {number} 行", f"JSON 格式有误（第 {error.colno} 个字符附近）", line)
        return values
    position, counted, number = 0, 0, 1
    while (position := _skip(text, position)) < len(text):
        number, counted = number + text.count("\n", counted, position), position
        value, position = _DECODER.raw_decode(text, position)
        values.append((f"第 {number} 行", value))
    return values


def _skip(text: str, position: int) -> int:
    match = _BETWEEN.match(text, position)
    return match.end() if match else position


def parse_yaml(text: str) -> list[Any]:
    """Return the documents, with every scalar a string. Built from events, to bound depth and aliases as it goes."""
    import yaml

    stack: list[tuple[Any, list[Any], int]] = [(None, [], 0)]  # the opening event, the children, the size before it
    anchors: dict[str | None, tuple[Any, int]] = {}
    size = 0
    try:
        for event in yaml.parse(text, Loader=yaml.CBaseLoader):
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append((event, [], size := size + 5))
            elif isinstance(event, yaml.CollectionEndEvent):
                opening, items, before = stack.pop()
                value = _yaml_object(items) if isinstance(event, yaml.MappingEndEvent) else items
                anchors[opening.anchor] = value, size - before + 5
                stack[-1][1].append(value)
            elif isinstance(event, yaml.ScalarEvent | yaml.AliasEvent):
                if isinstance(event, yaml.ScalarEvent):
                    scalar = "" if not event.style and event.value in ("~", "null") else event.value
                    anchors[event.anchor] = scalar, len(scalar) + 5
                elif event.anchor not in anchors:
                    raise yaml.YAMLError
                stack[-1][1].append(anchors[event.anchor][0])
                size += anchors[event.anchor][1]
            if len(stack) > MAX_DEPTH:
                raise FaqError(TOO_DEEP)
            if size > MAX_BYTES:
                raise FaqError.too_large("YAML 的别名（*）展开后超过了文件大小的上限")
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise SyntaxError(
            f"YAML 格式有误{f'：第 {mark.line + 1} 行附近' if mark else ''}。请检查缩进、冒号和引号。"
        ) from error
    return stack[0][1]


def _yaml_object(items: list[Any]) -> dict[str, Any]:
    merged = _object(
        [(key if isinstance(key, str) else "", value) for key, value in zip(items[::2], items[1::2], strict=True)]
    )
    inherited = merged.pop("<<", None)
    return inherited | merged if isinstance(inherited, dict) else merged


def parse_xml(text: str) -> Any:
    """Return the root element as an object of its attributes and children."""
    from xml.etree import ElementTree

    def value(element: ElementTree.Element) -> Any:
        if not len(element) and ((element.text or "").strip() or not element.attrib):
            return element.text or ""
        return _object([*element.attrib.items(), *((child.tag.rpartition("}")[2], value(child)) for child in element)])

    if "<!ENTITY" in text:
        raise FaqError("XML 含有实体定义（ENTITY），无法导入。请改存为 Excel 或 CSV。")
    if "urn:schemas-microsoft-com:office:spreadsheet" in text[:2000]:
        raise FaqError("无法导入 Excel 2003 的 XML 表格。请用 Excel 或 WPS 另存为 .xlsx 后重新导入。")
    try:
        return value(ElementTree.fromstring(text.lstrip()))
    except ElementTree.ParseError as error:
        raise FaqError(f"XML 格式有误：第 {error.position[0]} 行附近。请检查标签是否配对。") from error
