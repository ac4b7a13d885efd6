"""Answers are Markdown: showing one as HTML or as plain text, and telling when a file's answer is HTML."""

import re

TAGS = (
    "a|abbr|article|aside|audio|b|big|blockquote|body|br|button|caption|center|code|col|colgroup|dd|del|details|div|dl"
    "|dt|em|figcaption|figure|font|footer|form|h[1-6]|head|header|hr|html|i|iframe|img|input|ins|label|li|link|main"
    "|mark|meta|nav|noscript|ol|p|pre|s|script|section|small|source|span|strike|strong|style|sub|summary|sup|svg|table"
    "|tbody|td|tfoot|th|thead|title|tr|u|ul|video"
)
_HTML = re.compile(
    rf"</(?:{TAGS})>|<(?:br|hr|p|li) ?/?>|<(?:img|a) [^<>]*=|&(?:nbsp|amp|lt|gt|quot|#\d+);", re.IGNORECASE
)
_CODE = re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL)
_MARKED_UP = re.compile(r"\*|\]\(|`|\\|\||<(?:http|mailto)|^ {0,8}(?:#|>|[-+] |---|___)", re.MULTILINE)


def is_html(text: str) -> bool:
    """Whether a text is written in HTML, rather than having a "<" in it or quoting some HTML as code."""
    return _HTML.search(text) is not None and _HTML.search(_CODE.sub("", text)) is not None


def from_html(html: str) -> str:
    """Return HTML as Markdown."""
    from qa_bot.faq.html_conversion import convert

    return convert(html)


def to_html(markdown: str) -> str:
    """Return an answer as HTML that is safe to put in a page."""
    from qa_bot.faq.dialect import render

    return render(markdown)


def to_text(markdown: str) -> str:
    """Return the words of an answer, without markup or the addresses behind links."""
    if not _MARKED_UP.search(markdown):
        return markdown
    from qa_bot.faq.dialect import plain

    return plain(markdown)
