"""The Markdown of answers: CommonMark with tables, less whatever would change text that was never meant as markup.

Most answers are typed into a spreadsheet. 138****1234, 3*4*5, 亲~~, >5kg, a_b_c and a list that starts at 3 must show
as they were typed, while **注意：**请… must be bold, which CommonMark's rule for punctuation forbids.
"""

import re
from functools import cache

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

_EMPHASES = (
    ("strong", 2, re.compile(r"(?<!\*)(?!(?<=\d)\*\*\d)\*\*(?![\s*，。、；）])[^\n]{1,2000}?(?<![\s*])\*\*(?!\*)")),
    ("em", 1, re.compile(r"(?<![^\s(（])\*(?![\s*])[^*\n]{1,2000}?(?<!\s)\*(?![\w*])")),
)
_ESCAPED = frozenset("*[]`#|")
_LIST_ITEM = re.compile(r"^[ \t>]*(?:[-+*]|\d{1,3}\.)[ \t]+\S", re.MULTILINE)
_ADDRESS = re.compile(r"https?://|mailto:|tel:|[\w.-]*/", re.IGNORECASE | re.ASCII)
_BARE_ADDRESS = re.compile(r"(https?://[\w\-.~:/?#@!$&+,;=%]*[\w/=#])", re.ASCII)
_ATTRIBUTES = {"a": {"href", "title"}, "img": {"src", "alt", "title"}, "ol": {"start"}, "li": {"value"}}


def _emphasis(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "*":
        return False
    for tag, width, pattern in _EMPHASES:
        if match := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                limit, state.pos, state.posMax = state.posMax, match.start() + width, match.end() - width
                state.push(f"{tag}_open", tag, 1)
                state.md.inline.tokenize(state)
                state.push(f"{tag}_close", tag, -1)
                state.posMax = limit
            state.pos = match.end()
            return True
    return False


def _escape(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "\\" or state.pos + 1 >= state.posMax or state.src[state.pos + 1] not in _ESCAPED:
        return False
    if not silent:
        state.pending += state.src[state.pos + 1]
    state.pos += 2
    return True


def _quotation(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    position = state.bMarks[start] + state.tShift[start]
    return bool(re.match(r"> [^\d=]", state.src[position : position + 3])) and blockquote(state, start, end, silent)


def _finish(state: StateCore) -> None:
    """Keep each item's own number, and make links of bare addresses."""
    for token in state.tokens:
        if token.type == "list_item_open" and token.info:
            token.attrs["value"] = token.info
        if token.children and "://" in token.content:
            token.children = _linked(token.children)


def _linked(tokens: list[Token]) -> list[Token]:
    result, depth = [], 0
    for token in tokens:
        depth += token.nesting if token.tag == "a" else 0
        if token.type != "text" or depth:
            result.append(token)
            continue
        for index, part in enumerate(_BARE_ADDRESS.split(token.content)):
            text = Token("text", "", 0, content=part)
            result += (
                [Token("link_open", "a", 1, {"href": part}), text, Token("link_close", "a", -1)]
                if index % 2
                else [text]
            )
    return result


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """[注意](必填) is a remark in brackets, not a link."""
        return _ADDRESS.match(url) is not None


@cache
def _parser(lists: bool) -> MarkdownIt:
    parser = _Parser("js-default", {"breaks": True, "maxNesting": 20})
    parser.disable(["code", "lheading", "reference", "strikethrough", "entity", *([] if lists else ["list"])])
    parser.inline.ruler.at("emphasis", _emphasis)
    parser.inline.ruler.at("escape", _escape)
    parser.block.ruler.at("blockquote", _quotation, {"alt": ["paragraph", "blockquote", "list"]})
    parser.core.ruler.push("finish", _finish)
    return parser


def _parser_for(markdown: str) -> MarkdownIt:
    """One item makes no list: "* 以上价格仅供参考" is a footnote."""
    return _parser(lists=len(_LIST_ITEM.findall(markdown)) > 1)


def render(markdown: str) -> str:
    """Return sanitised HTML. Links open in a new tab, so that the chat is not lost."""
    html = _parser_for(markdown).render(markdown.encode(errors="replace").decode())
    return nh3.clean(html, attributes=_ATTRIBUTES, set_tag_attribute_values={"a": {"target": "_blank"}}).strip()


def plain(markdown: str) -> str:
    """Return the text that a reader sees, with a line for each paragraph, item or row."""
    parts = []
    for block in _parser_for(markdown).parse(markdown):
        if block.type == "list_item_open" and block.info:
            parts.append(f"{block.info}{block.markup} ")
        elif block.type == "fence":
            parts.append(block.content)
        elif block.children is not None:
            parts += ["\n" if token.tag == "br" else token.content for token in block.children]
        elif block.nesting < 0 and block.tag in ("p", "tr", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6"):
            parts.append(" " if block.tag in ("td", "th") else "\n")
    return "".join(parts).strip()
