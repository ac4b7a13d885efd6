"""HTML as Markdown."""

import re
from copy import copy
from typing import Any

from markdownify import MarkdownConverter

from qa_bot.faq.markup import TAGS

# A "<" that starts no tag is text, as in a<b and <订单号>.
_NOT_A_TAG = re.compile(
    rf"<(?!!--|!doctype|/?(?:{TAGS}|\w+:\w+)(?:\s[^<>]*)?/?>)(?!/?[a-z][\w-]*\s+[\w:-]+=)(?!/[a-z][\w-]*>)",
    re.IGNORECASE,
)
# What the converter would trip over: Word's declarations, and counts that are not numbers.
_UNREADABLE = re.compile(
    r"""<(?:!\[if |!\[endif|\?xml)[^<>]*>|\s(?:colspan|rowspan|start)=["']?\d*[^\x00-\x7f][^\s<>]*""", re.ASCII
)
_BOLD = ("b", "strong", "i", "em")


class _Converter(MarkdownConverter):
    """Writes the Markdown that `markup.to_html` reads."""

    def convert_soup(self, soup: Any) -> Any:
        """Repeat a cell that spans rows in each of them, or the cells beside it would shift left."""
        for row in soup.find_all("tr") if soup.find(rowspan=True) else ():
            below = row.find_next_sibling("tr")
            for column, cell in enumerate(row.find_all(("td", "th"), recursive=False) if below else ()):
                if (span := cell.get("rowspan", "")[:3]).isdecimal() and int(span) > 1 and len(cell.text) < 5000:
                    repeated = copy(cell)
                    repeated["rowspan"] = str(int(span) - 1)
                    after = below.find_all(("td", "th"), recursive=False)[column:]
                    after[0].insert_before(repeated) if after else below.append(repeated)
        return super().convert_soup(soup)

    def convert_b(self, el: Any, text: str, parent_tags: set[str]) -> str:
        """Italics become bold too: Chinese has none, and a lone * is left to mean itself."""
        return text if parent_tags.intersection(_BOLD) else re.sub(r"\S(?:.*\S)?", "\2\\g<0>\3", text)

    convert_strong = convert_i = convert_em = convert_b

    def convert_del(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return f"（已删除：{text}）" if text.strip() else ""

    convert_s = convert_strike = convert_del

    def convert_br(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return (" " if "_inline" in parent_tags else "\n") + text

    def convert_video(self, el: Any, text: str, parent_tags: set[str]) -> str:
        source = el if el.get("src") else el.find("source", src=True)
        return f"[{'音频' if el.name == 'audio' else '视频'}](<{source['src']}>)" if source else text

    convert_audio = convert_iframe = convert_video

    def convert_img(self, el: Any, text: str, parent_tags: set[str]) -> str:
        source = el.get("src") or el.get("data-src")
        return f"![{re.sub(r'[][]', '', el.get('alt') or '')}](<{source}>)" if source else ""

    def convert_summary(self, el: Any, text: str, parent_tags: set[str]) -> str:
        title = " ".join(re.sub("[\2\3]", "", text).split()).lstrip("# ")
        return f"\n\n**{title}**\n\n" if title else ""

    convert_dt = convert_summary

    def convert_dd(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text.strip()}\n\n"

    def convert_head(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return ""

    convert_nav = convert_footer = convert_title = convert_head


class _PageConverter(_Converter):
    """For a whole page, whose tables may hold the entries: the lines of a cell are kept apart."""

    def convert_td(self, el: Any, text: str, parent_tags: set[str]) -> str:
        cell = re.sub(r"\s*\n\s*", "<br>", text.strip()).replace("|", r"\|")
        span = el.get("colspan", "1")
        return f" {cell}" + " |" * (min(int(span), 63) if span.isdecimal() else 1)

    convert_th = convert_td

    def convert_br(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return "\n" + text

    def convert_p(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text.strip()}\n\n"


def convert(html: str, page: bool = False) -> str:
    """Return an answer's HTML, or a whole page's, as Markdown. Raises RecursionError if it is nested absurdly."""
    converter = (_PageConverter if page else _Converter)(
        heading_style="atx", bullets="-", escape_asterisks=False, escape_underscores=False, table_infer_header=True
    )
    markdown = converter.convert(_NOT_A_TAG.sub("&lt;", _UNREADABLE.sub("", html))).replace("\xa0", " ")
    markdown = re.sub("[\2\3]", "**", markdown.replace("\3\2", ""))  # adjacent bold runs are one
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in markdown.split("\n"))).strip()
