"""The text in a value of a record, however other products wrap it."""

from typing import Any

_TEXT_KEYS = ("qnaId", "content", "text", "answer", "question", "value", "name", "zh", "zh-CN", "articles", "news")


def texts(value: Any) -> list[str]:
    """Return the texts in a string, a number, a list, an object such as {"content": ...} or a link card."""
    if isinstance(value, str):
        return [value]
    if isinstance(value, list):
        return [text for item in value for text in texts(item)]
    if not isinstance(value, dict):
        return [] if value is None else [str(value).lower()]
    if isinstance(url := value.get("url"), str) and not {"content", "text"} & value.keys():
        title, description = (" ".join(texts(value.get(key))) for key in ("title", "description"))
        label = title.replace("[", r"\[").replace("]", r"\]") or url
        return [f"[{label}](<{url}>)" + (f"\n{description}" if description not in title else "")]
    key = next((key for key in _TEXT_KEYS if key in value), None)
    found = texts(value[key]) if key else []
    return ["\n\n".join(found)] if key == "articles" else found
