"""Tables from Excel and OpenDocument workbooks."""

import json
import subprocess
import sys
from pathlib import Path

from qa_bot.faq.limits import MAX_CELLS, MAX_WORKBOOK_BYTES
from qa_bot.faq.readers.grids import Table
from qa_bot.faq.reading import FaqError, Findings

_SECONDS = 120
_PROBLEMS = {
    "password": "文件有密码保护。请在 Excel 或 WPS 中去掉密码，另存后重新导入。",
    "damaged": "文件已损坏，或不是 Excel 表格。请用 Excel 或 WPS 打开，另存为 .xlsx 后重新导入。",
    "large": "表格的范围太大，可能在很远的行或列里有零散的内容。请把问答复制到新的表格后重新导入。",
}


def read_workbook(data: bytes, findings: Findings) -> list[Table]:
    """Return a table for each visible sheet.

    The parser runs in a process of its own: for a file of 1 KB with two far-apart cells, it asks for gigabytes.
    """
    script = Path(__file__).with_name("workbook_process.py")
    command = [sys.executable, "-P", str(script), str(MAX_CELLS), str(MAX_WORKBOOK_BYTES)]
    try:
        result = json.loads(
            subprocess.run(command, input=data, capture_output=True, check=True, timeout=_SECONDS).stdout
        )
    except subprocess.SubprocessError as error:
        raise FaqError(_PROBLEMS["large"]) from error
    if isinstance(result, str):
        raise FaqError(_PROBLEMS[result])
    tables = []
    for sheet in result:
        where = f"工作表“{sheet['title']}”"
        if sheet["hidden"] and sheet["rows"]:
            findings.skip(where, "隐藏的工作表。如需导入，请先取消隐藏")
            continue
        place = (where if len(result) > 1 else "").replace("%", "%%") + "第 %d 行"
        rows = [(place % number, cells) for number, cells in sheet["rows"]]
        tables.append(
            Table(rows, sheet["title"], links={(place % row, column): url for row, column, url in sheet["links"]})
        )
    return tables
