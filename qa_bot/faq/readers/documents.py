"""Files that mix the two forms: a document may hold FAQ tables, and a sheet may hold running text."""

import re
from collections.abc import Sequence
from itertools import groupby

from qa_bot.faq.header_rows import is_header
from qa_bot.faq.phrasing import asks
from qa_bot.faq.readers.grids import Row, Table
from qa_bot.faq.readers.lines import Line, section_title
from qa_bot.faq.readers.prose import has_markers, read_prose
from qa_bot.faq.readers.tables import read_tables
from qa_bot.faq.reading import Findings

_RULE = re.compile(r"[\s|:-]*")
_BREAK = re.compile(r"<br ?/?>")


def table_line(cells: Sequence[str]) -> str:
    """Return a row of a Markdown table."""
    return "| " + " | ".join(cell.strip().replace("|", r"\|").replace("\n", "<br>") for cell in cells) + " |"


def _table(lines: Sequence[Line], title: str) -> Table:
    rows: list[Row] = []
    for place, text in lines:
        if not _RULE.fullmatch(text):
            cells = re.split(r"(?<!\\)\|", text.strip().removeprefix("|").removesuffix("|"))
            cells = [_BREAK.sub("\n", cell.strip().replace(r"\|", "|")) for cell in cells]
            rows.append((place, [re.sub(r"^\*\*([^*]+)\*\*$", r"\1", cell) for cell in cells]))
    return Table(rows, title)


def read_document(lines: Sequence[Line], findings: Findings) -> None:
    """Add the entries of a document. A table is part of an answer unless it has a FAQ's header, or is all there is."""
    prose: list[Line] = []
    named, others, title = [], [], ""
    for in_table, group in groupby(lines, key=lambda line: line[1].lstrip().startswith("|")):
        block = list(group)
        if not in_table:
            prose += block
            title = section_title(next((text for _, text in reversed(block) if text.strip()), ""))
        elif any(map(is_header, (table := _table(block, title)).top())):
            named.append(table)
        elif table.rows and (text := table.as_lines()):
            prose += text
        else:
            others.append((table, block))
            prose += [(place, _BREAK.sub(" ", text)) for place, text in block]
    apart = Findings()
    read_prose(prose, apart, topics=not named)
    if others and not apart.drafts:
        named += [table for table, _ in others]
        places = {place for _, block in others for place, _ in block}
        read_prose([line for line in prose if line[0] not in places], findings, topics=False)
    else:
        findings.drafts += apart.drafts
        findings.skipped += apart.skipped
    read_tables(named, findings)


def read_sheets(tables: Sequence[Table], findings: Findings) -> None:
    """Add the entries of sheets. Beside a FAQ table, a sheet of unmarked text is taken for instructions."""
    texts = [table.as_lines() for table in tables]
    read_tables([table for table, lines in zip(tables, texts, strict=True) if lines is None], findings)
    beside_tables = bool(findings.drafts)
    for lines in filter(None, texts):
        if beside_tables and not (has_markers(lines) and any(asks(text) for _, text in lines)):
            findings.skip(f"{lines[0][0]}起", f"像是说明文字，这 {len(lines)} 行都没有导入", lines[0][1])
        else:
            read_prose(lines, findings)
