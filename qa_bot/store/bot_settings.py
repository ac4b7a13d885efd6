"""What an owner can set about a bot."""

import re
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from qa_bot.ranking.tuning import THRESHOLDS, Tuning
from qa_bot.store.errors import InvalidError
from qa_bot.store.tables import UNSTORABLE

MAX_TEXT_LENGTH = 2000
MAX_LOG_DAYS = 3650


@dataclass(frozen=True, slots=True)
class BotSettings:
    """Making one checks it, and raises InvalidError."""

    title: str = "智能客服"
    greeting: str = "您好！请问有什么可以帮您？"
    fallback: str = "抱歉，这个问题我还不会。您可以换个说法再试试。"
    contact: str = ""  # Markdown, shown for 转人工
    color: str = "#2563eb"
    tuning: Tuning = field(default_factory=Tuning)
    allowed_origins: tuple[str, ...] = ()  # sites that may frame the chat and read the API
    show_breakdown: bool = True
    time_zone: str = "Asia/Shanghai"
    log_days: int = 90  # 0 keeps no question

    def __post_init__(self) -> None:
        texts = {"名称": self.title, "欢迎语": self.greeting, "兜底回复": self.fallback, "联系方式": self.contact}
        for label, text in texts.items():
            if len(text) > MAX_TEXT_LENGTH or UNSTORABLE.search(text):
                raise InvalidError(f"{label}不能超过 {MAX_TEXT_LENGTH} 个字，也不能含有控制字符。请修改后再保存。")
        if not self.title.strip():
            raise InvalidError("名称不能为空。请填写访客看到的名称，例如“智能客服”。")
        if not re.fullmatch("#[0-9a-fA-F]{6}", self.color):
            raise InvalidError("颜色的写法不对。请填写十六进制颜色，例如 #2563eb。")
        if not 0 <= self.log_days <= MAX_LOG_DAYS:
            raise InvalidError(f"提问记录的保留天数应在 0 到 {MAX_LOG_DAYS} 之间。")
        _check_tuning(self.tuning)
        _check_time_zone(self.time_zone)
        object.__setattr__(self, "allowed_origins", tuple(dict.fromkeys(map(origin_of, self.allowed_origins))))

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Undo `dataclasses.asdict` and a trip through JSON."""
        tuning = Tuning(**{name: _tuples(value) for name, value in data["tuning"].items()})
        values: dict[str, Any] = data | {"tuning": tuning}
        return cls(**values)

    def today(self) -> date:
        """Return the date in the bot's time zone."""
        return datetime.now(ZoneInfo(self.time_zone)).date()


def origin_of(address: str) -> str:
    """Return a site's address as a browser sends it in Origin: `Shop.cn/help` gives `https://shop.cn`."""
    address = address.strip()
    try:
        parts = urlsplit(address if "://" in address else f"https://{address}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        if parts.scheme not in ("http", "https") or not re.fullmatch(r"[a-z0-9_.-]+|[0-9a-f]*:[0-9a-f:]+", host):
            raise ValueError(address)
    except ValueError:
        raise InvalidError(f"{address[:80]!r} 不是网站地址。请照这样填写：https://www.example.com") from None
    suffix = "" if port in (None, {"http": 80, "https": 443}[parts.scheme]) else f":{port}"
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{suffix}"


def _check_tuning(tuning: Tuning) -> None:
    if tuning.profile not in THRESHOLDS:
        raise InvalidError(f"匹配方式只能是 {' 或 '.join(THRESHOLDS)}。")
    answer, suggest = tuning.thresholds
    if not 0 <= suggest <= answer <= 1:
        raise InvalidError(f"阈值应在 0 到 1 之间，且推荐阈值（{suggest:g}）不能高于直接回答的阈值（{answer:g}）。")


def _check_time_zone(name: str) -> None:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InvalidError(f"没有 {name[:80]!r} 这个时区。请填写 Asia/Shanghai 这样的时区名。") from None


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
