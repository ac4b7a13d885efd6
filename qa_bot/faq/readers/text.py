"""Telling the kinds of text file apart: records, a table, or a document."""

import re
from collections.abc import Sequence
from typing import Any

from qa_bot.faq.phrasing import asks
from qa_bot.faq.readers.nested import parse_json, parse_xml, parse_yaml
from qa_bot.faq.readers.records import read_records
from qa_bot.faq.readers.tables import read_tables
from qa_bot.faq.reading import FaqError, Findings

_JSON = r"""(?x) \s*+ (?: (?://[^\n]*\n | /\*[^*]*\*/) \s* )*+ (?:\d+\t)?
    (?: \{\s*["}/] | \[\s*+ (?: / | \[(?![a-z][\w.-]*\]\]) | \{(?!') | \]\s*$ | "[^"\n]*"\s*[,\]] ) )"""
_TAG = r"\s*<[!?a-zA-Z]"
_HTML = r"(?i)<(?:!doctype html|html|body|table|h[1-6]|dl|details|div|p)[\s>]"
_YAML = r"(?:(?:#[^\n]*|---|%YAML[^\n]*|[ ]*)\n)*+(?:-\s|[^\n:：]{1,100}:(?:\s|$)|[\[{])"
_SAMPLE = 100_000  # characters that decide what a file is


def read_text(text: str, name: str, findings: Findings) -> None:
    """Add the entries of a text file. Its name only settles what its content leaves open."""
    if text.lstrip().startswith("```") and text.count("```") == 2 and text.rstrip().endswith("```"):
        text = re.sub(r"```.*", "", text)  # pasted from a chat
    if script := re.match(r"\s*(?:(?:var|let|const) \w+ ?=|export default|module.exports ?=)\s*(?=[\[{])", text):
        text = text[script.end() :].rstrip().removesuffix(";")
    if re.match(_JSON, text):
        _read_values(parse_json(text, findings), findings)
        return
    from qa_bot.faq.readers.delimited import delimiter_by_header, read_delimited
    from qa_bot.faq.readers.documents import read_document, read_sheets

    start, suffix = text[:_SAMPLE], name.lower().rpartition(".")[2]
    if re.match(_TAG, text) and suffix != "md":
        if re.search(_HTML, re.sub(r"(?s)<!\[CDATA\[.*?(?:\]\]>|$)", "", start)):
            from qa_bot.faq.html_conversion import convert

            read_document(_numbered(convert(text, page=True), "行文字"), findings)
        else:
            _read_values([("", parse_xml(text))], findings)
    elif delimiter := delimiter_by_header(start):
        read_sheets([read_delimited(text, delimiter)], findings)
    elif documents := _yaml_documents(text, named=suffix in ("yml", "yaml")):
        _read_values([(f"第 {number} 部分", value) for number, value in enumerate(documents, 1)], findings)
    else:
        _read_loose_text(text, suffix, findings)


def _read_loose_text(text: str, suffix: str, findings: Findings) -> None:
    """Add the entries of a text that has neither a syntax nor a header to go by."""
    from qa_bot.faq.readers.delimited import delimiter_by_shape, read_delimited, read_pairs
    from qa_bot.faq.readers.documents import read_document, read_sheets
    from qa_bot.faq.readers.screening import refuse_code, refuse_too_many

    refuse_too_many(text)
    if not _is_marked(start := text[:_SAMPLE]):
        if suffix not in ("csv", "tsv", "md"):
            refuse_code(start)
        if delimiter := delimiter_by_shape(start, named=suffix in ("csv", "tsv")):
            read_sheets([read_delimited(text, delimiter)], findings)
            return
        if pairs := read_pairs(text):
            read_tables([pairs], findings)
            return
    text = re.sub(r"<summary>\s*+(?:<\w+>){0,3}([^<]*+)(?:</\w+>\s*){0,3}</summary>", r"\n**\1**\n", text)
    read_document(_numbered(re.sub(r"</?details(?: open)?>", "", text), "行"), findings)


def _read_values(values: Sequence[tuple[str, Any]], findings: Findings) -> None:
    read_tables(read_records(values, findings), findings)


def _numbered(text: str, unit: str) -> list[tuple[str, str]]:
    return [(f"第 {number} {unit}", line.rstrip()) for number, line in enumerate(text.split("\n"), 1)]


def _is_marked(start: str) -> bool:
    """Whether lines start with 问： or 答：. A table's cells may too, but then some are quoted."""
    from qa_bot.faq.readers.markers import ANSWER, QUESTION

    lines = [line for line in start.split("\n") if line and not line.startswith((" ", "- "))]
    marked = [line for line in lines if QUESTION.match(line) or ANSWER.match(line)]
    return len(marked) > max(1, len(lines) / 20) and not any(re.search(r'[,\t]"(答|A)', line) for line in marked)


def _yaml_documents(text: str, named: bool) -> list[Any]:
    """Return the documents if the text is YAML. Much plain text happens to parse as YAML, and is not."""
    start = text[:_SAMPLE]
    is_prose = re.search(r"(?mi)^(问题?|q\d*) ?: ", start) or any(map(asks, re.findall(r"(?m)^#+ .*[?？]$", start)))
    if not named and (is_prose or not re.match(_YAML, text)):
        return []
    try:
        documents = [document for document in parse_yaml(text) if document]
    except SyntaxError as error:
        if named:
            raise FaqError(error.msg) from error
        return []
    nested = (isinstance(d, dict) or (isinstance(d, list) and not isinstance(d[0], str)) for d in documents)
    return documents if all(nested) else []
