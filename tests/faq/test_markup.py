"""What a visitor sees of an answer."""

import html
import json
import re

import pytest

from qa_bot.faq import read_faq
from qa_bot.faq.markup import to_html, to_text


def imported(answer):
    return read_faq(json.dumps([{"q": "怎么办", "a": answer}]).encode()).entries[0].answer


PLAIN = [
    "a<b 且 b>c",
    "*",
    "1.",
    "2024. 年底前",
    "回复 <订单号> 或 <order id>",
    "用 <b> 标签加粗",
    "* 以上价格仅供参考",
    "尺寸 3*4*5，带*号的必填，不带*号的选填",
    "138****1234 或 139****5678",
    "2**3 和 4**5",
    "亲~~欢迎~~",
    ">5kg 加收",
    "> 5kg 加收",
    "-5 度",
    "__init__ 和 a_b_c",
    r"\\server\share 或 D:\.config \(^o^)/",
    "[注意](必填)",
    "[注]: 仅限本人",
    "    您好",
    "标题\n===",
    "A&B &copy=1",
    "#1 号窗口",
]


@pytest.mark.parametrize("text", PLAIN)
def test_plain_text_is_stored_and_shown_as_it_was_written(text):
    answer = imported(text)

    assert answer == to_text(answer) == text.strip()
    assert html.unescape(re.sub("</?p>|<br>", "", to_html(answer))) == text.strip()


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("**注意：**请先登录", "<strong>注意：</strong>请先登录"),
        ("it is *very* easy", "<em>very</em>"),
        ("甲\n乙", "甲<br>\n乙"),
        ("3. 甲\n5. 乙", '<li value="5">乙'),
        ("- 甲\n- 乙", "<li>乙</li>"),
        ("> 引用", "<blockquote>"),
        ("|甲|乙|\n|-|-|\n|1|2|", "<td>2</td>"),
        ("见https://example.com/a?b=1，谢谢", '<a href="https://example.com/a?b=1"'),
        ("**[点这里](https://example.com)**", '<strong><a href="https://example.com"'),
        ("![图](/images/a.png)", '<img src="/images/a.png" alt="图">'),
        ("[致电](tel:400800)", 'href="tel:400800"'),
    ],
)
def test_markdown_is_rendered(markdown, expected):
    assert expected in to_html(markdown)


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>好",
        "<img src=x onerror=alert(1)>好",
        "[点](javascript:alert(1))",
        '<a href="javascript:alert(1)">点</a>',
        "![图](data:text/html,x)",
        '[点](https://example.com/"onclick="alert(1))',
    ],
)
def test_nothing_in_an_answer_can_run(text):
    for answer in (text, imported(text)):
        assert not re.search(r'<script|<[^>]*(\son\w+=|="(javascript|data):)', to_html(answer))


@pytest.mark.parametrize(
    ("source", "markdown"),
    [
        ('<div id="k"><p>1.报价</p><p>2.支付</p><link rel="stylesheet" href="a.css"></div>', "1.报价\n\n2.支付"),
        ("甲<br>乙<BR/>丙&nbsp;丁", "甲\n乙\n丙 丁"),
        ("<p><b>注意：</b>请<i><b>先</b></i>登录</p>", "**注意：**请**先**登录"),
        ('<a href="https://example.com/a">这里</a>', "[这里](https://example.com/a)"),
        ("<ol><li>甲</li><li>乙</li></ol>", "1. 甲\n2. 乙"),
        ("<p>回复<订单号>，a<b，3*4 &lt;id&gt;</p>", "回复<订单号>，a<b，3*4 <id>"),
        ("<p>原价<s>99</s>现价 59</p><style>p {}</style>", "原价（已删除：99）现价 59"),
        ("<table><tr><td>甲</td></tr><tr><td>乙</td></tr></table>", "| 甲 |\n| --- |\n| 乙 |"),
        ("写成 `<b>甲</b>`", "写成 `<b>甲</b>`"),
    ],
)
def test_html_keeps_its_meaning(source, markdown):
    assert imported(source) == markdown


def test_bold_from_html_is_bold_next_to_letters_and_digits():
    assert to_html(imported("满99<b>包邮</b>，VIP<b>8</b>折<b>甲</b><b>乙</b>")) == (
        "<p>满99<strong>包邮</strong>，VIP<strong>8</strong>折<strong>甲乙</strong></p>"
    )


def test_plain_text_has_the_words_without_the_markup():
    assert to_text("## 步骤\n1. **登录**\n2. 点[这里](https://example.com)") == "步骤\n1. 登录\n2. 点这里"


@pytest.mark.parametrize("source", ['<td colspan="²">甲</td>', '<ol start="²"><li>甲</li></ol>', "<p>甲<![CDA<</p>"])
def test_broken_html_keeps_its_text(source):
    assert "甲" in imported(source)


def test_a_cell_that_spans_rows_stands_in_each():
    source = "<table><tr><td rowspan=2>甲</td><td>乙</td></tr><tr><td>丙</td></tr></table>"

    assert imported(source).endswith("| 甲 | 丙 |")


def test_invisible_characters_are_dropped():
    assert imported("\x1b[32m满\xa099\u200b\ud800\0 元\r\n包邮") == "满 99 元\n包邮"
