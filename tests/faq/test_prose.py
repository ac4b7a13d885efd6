"""Where an answer ends and the next question begins."""

import pytest

from qa_bot.faq import read_faq


def pairs(data):
    return [(e.question, e.answer) for e in read_faq(data.encode() if isinstance(data, str) else data).entries]


ANSWERS = {
    "steps": "步骤如下：\n1. 打开订单\n2. 点申请\n3. 等待审核",
    "paragraphs": "第一段, 有逗号。\n\n第二段, 也有。",
    "chinese numbers": "有两种：\n一、原路退回\n二、退到余额",
    "options": "任选其一：\nA. 原路退回\nB. 退到余额",
    "options with colons": "任选其一：\nA: 原路退回\nB: 退到余额",
    "a table": "见下表：\n\n| 地区 | 天数 |\n|---|---|\n| 北京 | 1 |",
    "code": "运行：\n```\n# 怎么做？\nQ: x\n```",
    "a closing question": "在订单页申请。\n还有别的问题吗？欢迎留言。",
    "a signature": "在订单页申请。\n【青禾商城】",
}
LAYOUTS = {
    "marks": "问：怎么退款？\n答：{0}\n\n问：运费多少？\n答：{0}\n",
    "numbers": "1. 怎么退款？\n{0}\n\n2. 运费多少？\n{0}\n",
    "headings": "## 怎么退款？\n{0}\n\n## 运费多少？\n{0}\n",
    "bare": "怎么退款？\n{0}\n\n运费多少？\n{0}\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("answer", ANSWERS)
def test_an_answer_keeps_its_own_structure(layout, answer):
    text = ANSWERS[answer]

    assert pairs(LAYOUTS[layout].format(text)) == [("怎么退款？", text), ("运费多少？", text)]


def test_numbered_topics_are_told_from_numbered_steps():
    text = "1. 退款流程\n1. 打开订单。\n2. 点申请。\n2. 运费多少？\n八元。\n3. 营业时间\n九点到五点。"

    assert pairs(text) == [
        ("退款流程", "1. 打开订单。\n2. 点申请。"),
        ("运费多少？", "八元。"),
        ("营业时间", "九点到五点。"),
    ]


def test_headings_need_not_ask_and_deeper_ones_stay_in_the_answer():
    text = "# 帮助\n## 怎么退款？\n### 手机\n点申请。\n### 电脑\n点退款。\n## 营业时间\n九点。"

    assert pairs(text) == [("怎么退款？", "### 手机\n点申请。\n### 电脑\n点退款。"), ("营业时间", "九点。")]


def test_english_text_with_commas_is_no_table():
    text = "How do I pay, and when?\nBy card, at checkout.\n\nCan I return it, if opened?\nYes, within a week.\n"

    assert pairs(text)[0] == ("How do I pay, and when?", "By card, at checkout.")


def test_an_unanswered_question_and_stray_text_are_reported():
    reading = read_faq("欢迎光临\n\n问：怎么退款？\n\n问：运费多少？\n答：八元".encode())

    assert [entry.wordings for entry in reading.entries] == [("运费多少？",)]
    assert [(s.place, s.text) for s in reading.skipped] == [("第 1 行", "欢迎光临"), ("第 3 行", "怎么退款？")]


def test_a_word_answer_keeps_bold_steps_and_tables(document):
    def prepare(word):
        paragraph = word.add_paragraph("请")
        for text in ("务必", "保留"):
            paragraph.add_run(text).bold = True

    steps = [("List Number", "打开订单"), ("List Number", "点申请")]
    data = document(("Heading 1", "怎么退款？"), *steps, [["地区", "天数"], ["北京", "1"]], prepare=prepare)

    assert pairs(data) == [
        ("怎么退款？", "1. 打开订单\n2. 点申请\n\n| 地区 | 天数 |\n| --- | --- |\n| 北京 | 1 |\n\n请**务必保留**")
    ]


def test_a_word_table_keeps_merged_cells_and_paragraphs(document):
    def prepare(word):
        word.tables[0].cell(1, 0).merge(word.tables[0].cell(2, 0))

    rows = [["分类", "问题", "答案"], ["售后", "怎么退", "甲|乙\n丙"], ["", "怎么换", "丁"]]

    entries = read_faq(document(rows, prepare=prepare)).entries

    assert [(e.category, e.answer) for e in entries] == [("售后", "甲|乙\n丙"), ("售后", "丁")]


def test_a_number_that_is_part_of_a_question_stays():
    text = "## 12306.cn 怎么登录？\n甲\n## 3.8版怎么升级？\n乙"

    assert [question for question, _ in pairs(text)] == ["12306.cn 怎么登录？", "3.8版怎么升级？"]


def test_a_list_of_questions_inside_an_answer_stays_there():
    text = "1. 甲？\n好\n2. 乙？\n好\n3. 丙？\n先想想：\n1. 急吗？\n不急\n4. 丁？请说明\n好"

    assert pairs(text)[2:] == [("丙？", "先想想：\n1. 急吗？\n不急"), ("丁？请说明", "好")]


def test_blocks_of_lines_start_with_their_topic():
    text = "营业时间\n九点到五点。\n\n怎么停车\n地下二层。\n找不到怎么办？\n问保安。\n\n退换货\n七天内可以。"

    assert [question for question, _ in pairs(text)] == ["营业时间", "怎么停车", "退换货"]


def test_words_bullets_and_chinese_numbers_are_written_out(document):
    def prepare(word):
        for form in word.part.numbering_part.element.xpath("//w:numFmt[@w:val='decimal']"):
            form.set(next(iter(form.attrib)), "chineseCounting")

    items = [("List Number", "甲"), ("List Number", "乙"), ("List Bullet", "丙")]

    assert pairs(document("问：怎么退？", "答：如下", *items, prepare=prepare))[0][1] == "如下\n一、甲\n二、乙\n- 丙"
