"""What one cell means: a list, a switch, a question."""

import re

from qa_bot.faq.phrasing import asks

Cell = str | list[str]  # a record's value may be a list already

_MARKER = re.compile(r"(?i)\s*(?:问题?|答案?|回答|[QA]|question|answer)\d* ?[:：]\s*+(?=\S)")
_YES = "是 对 真 有 启用 啟用 已启用 开启 開啟 开 有效 生效 正常 上线 已上线 发布 已发布 √ ✓ ✔ 1"
_NO = "否 假 无 停用 已停用 禁用 已禁用 未启用 不启用 关闭 關閉 关 无效 無效 失效 下线 已下线 未发布 草稿 × ✗ 0"
_SWITCHES = dict.fromkeys(f"{_YES} y yes true on enabled active all".split(), True)
_SWITCHES |= dict.fromkeys(f"{_NO} x n no false off disabled inactive random".split(), False)
_SEPARATORS = {"##": "##", "逗号": "[,，]", "顿号": "、", "分号": "[;；]", "斜杠": "/"}


def text_of(cell: Cell) -> str:
    """Return a cell as one text."""
    return cell if isinstance(cell, str) else "\n".join(cell)


def without_marker(cell: str) -> str:
    """Return a table's cell without a leading 问： or 答：, unless its "A:" is followed by a "B:"."""
    match = _MARKER.match(cell)
    return cell[match.end() :] if match and not re.search(r"\bB ?[:：]", cell) else cell


def split_list(cell: Cell, header: str = "") -> list[str]:
    """Return the values of a cell that holds several. Its header may name the separator."""
    if not isinstance(cell, str):
        return cell
    if named := [separator for name, separator in _SEPARATORS.items() if name in header]:
        return re.split("|".join([*named, "\n"]), cell)
    for separator in ("##", "\n", "[|｜]", "[;；]"):
        if len(parts := re.split(separator, cell)) > 1:
            return parts
    # These marks stand inside questions too, so they separate only whole questions.
    for separator in (r"(?<=[?？])[\s、,，/]*(?=\w)", "[、/]", "[,，]"):
        if len(parts := re.split(separator, cell)) > 1 and all(map(asks, parts)):
            return parts
    return [cell]


def split_question(cell: Cell) -> list[str]:
    """Return the wordings in a question's cell, where a line break may also be mere wrapping."""
    if not isinstance(cell, str):
        return cell
    if "\n" in cell and sum(map(asks, lines := cell.split("\n"))) > 1:
        return lines
    if "|" in cell or "｜" in cell or "##" in cell:  # a bar between Latin words is more likely part of a command
        return re.split(r"##|｜|(?<=[^ -~]) ?\||\| ?(?=[^ -~])", cell)
    return [cell]


def read_switch(text: str) -> bool | None:
    """Return yes or no, or None for a blank. Raises ValueError, with the reason."""
    word = text.strip().lower()
    if word and word not in _SWITCHES:
        raise ValueError("应填“是”或“否”")
    return _SWITCHES.get(word)
