"""One small FAQ, written in every shape that should give the same two entries."""

# ruff: noqa: E501  (one file to a line)

import json

import pytest

from qa_bot.faq import read_faq

Q1, A1, Q2, A2 = "怎么退款？", "在订单页申请退款。", "运费是多少？", "满 99 元包邮，否则 8 元。"
PAIRS = [(Q1, A1), (Q2, A2)]


def pairs(data, name=""):
    return [(entry.question, entry.answer) for entry in read_faq(data, name).entries]


def filled(template):
    return template.replace("q1", Q1).replace("a1", A1).replace("q2", Q2).replace("a2", A2)


TEXTS = {
    "csv": "问题,答案\nq1,a1\nq2,a2\n",
    "english headers in capitals": "QUESTION,ANSWER\nq1,a1\nq2,a2",
    "headers in two languages": "问题 Question,答案/Answer\nq1,a1\nq2,a2",
    "traditional headers": "問題,答案\nq1,a1\nq2,a2",
    "starred headers with remarks": "*标准问（必填）,*答案【必填】\nq1,a1\nq2,a2",
    "answer first": "回答,问题\na1,q1\na2,q2",
    "headers in no list": "学员常问问题,统一答复口径\nq1,a1\nq2,a2",
    "one known header": "序号,问题,我们怎么说,负责人\n1,q1,a1,小王\n2,q2,a2,小李",
    "title and content": "标题,内容\nq1,a1\nq2,a2",
    "header on row 3": "门店问答,\n更新于 2024 年,\n问题,答案\nq1,a1\nq2,a2",
    "header repeated on each page": "问题,答案\nq1,a1\n问题,答案\nq2,a2",
    "instructions under the header": "问题,答案\n必填，不超过 100 字,必填，可以换行\nq1,a1\nq2,a2",
    "another header further down": "问题,答案\nq1,a1\n\n答案,问题\na2,q2",
    "a separator of the owner's own": "q1###a1\nq2###a2",
    "a remark column without a header": "q1,a1,店长已经审核过了这一条\nq2,a2,店长已经审核过了这一条",
    "in a code fence": "```csv\nq1,a1\nq2,a2\n```",
    "semicolons": "问题;答案\nq1;a1\nq2;a2",
    "sep line": "sep=;\n问题;答案\nq1;a1\nq2;a2",
    "full-width commas": "问题，答案\nq1，a1\nq2，a2",
    "bars": "q1|a1\nq2|a2",
    "spaces and quotes": '问题, 答案\n"q1", "a1"\n"q2", "a2"',
    "empty first column and trailing commas": ",问题,答案,,\n,q1,a1,,\n,,,,\n,q2,a2,,",
    "no header": "q1,a1\nq2,a2",
    "no header under a title": "门店问答\nq1,a1\nq2,a2",
    "no header, numbered": "1,q1,a1\n2,q2,a2",
    "no header, tabs": "q1\ta1\nq2\ta2",
    "no header, prefixes": "问题：q1\t答：a1\n问题：q2\t答：a2",
    "no header, quoted prefixes": '"Q: q1","A: a1"\n"Q: q2","A: a2"',
    "data frame index": ",question,answer\n0,q1,a1\n1,q2,a2",
    "labels on alternate rows": "问题,q1\n答案,a1\n问题,q2\n答案,a2",
    "header down the side": "问题,q1,q2\n答案,a1,a2",
    "two tables side by side": "问题,答案,问题,答案\nq1,a1,q2,a2",
    "问 and 答": "问：q1\n答：a1\n\n问：q2\n答：a2",
    "问 and 答, ascii colons, no gaps": "常见问题:\n问: q1\n答: a1\n问: q2\n答: a2",
    "问 and 答 on one line": "问：q1 答：a1\n问：q2答：a2",
    "numbered 问": "1. 问：q1\n   答：a1\n2. 问：q2\n   答：a2",
    "Q1 and A1": "Q1: q1\nA1: a1\n\nQ2: q2\nA2: a2",
    "Q and A with dots": "Q. q1\nA. a1\nQ. q2\nA. a2",
    "full-width Q and A": "Ｑ１：q1\nＡ１：a1\nＱ２：q2\nＡ２：a2",
    "Q and A with spaces": "Q q1\nA a1\nQ q2\nA a2",
    "Q1 and A1 on lines of their own": "Q1\nq1\nA1\na1\nQ2\nq2\nA2\na2",
    "a dialogue": "客户：q1\n客服：a1\n\n客户：q2\n客服：a2",
    "numbers with spaces": "01 q1\na1\n02 q2\na2",
    "a table of contents": "目录\n1. q1...... 1\n2. q2...... 2\n\n1. q1\na1\n2. q2\na2",
    "bracketed questions": "【q1】\na1\n【q2】\na2",
    "markdown headings with anchors": "##q1 {#refund}\na1\n## [q2](#fee)\na2",
    "Q with no A": "Q1、q1\na1\nQ2、q2\na2",
    "问题一": "问题一：q1\n回答：a1\n问题二：q2\n回答：a2",
    "marks on lines of their own": "问题：\nq1\n答案：\na1\n\n问题：\nq2\n答案：\na2",
    "bracketed marks": "【问】q1\n【答】a1\n【问】q2\n【答】a2",
    "square marks": "[Q] q1\n[A] a1\n[Q] q2\n[A] a2",
    "bold marks": "**Q: q1**\n\n**A:** a1\n\n---\n\n**Q:** q2\n\nA: a2",
    "marks in a list": "- Q: q1\n  A: a1\n- Q: q2\n  A: a2",
    "marks in headings": "# FAQ\n### Q1：q1\na1\n### Q2：q2\na2",
    "only answers marked": "q1\n答：a1\nq2\n答：a2",
    "numbers and marked answers": "1、q1\n答：a1\n2、q2\n答：a2",
    "numbers": "常见问题\n\n1. q1\na1\n\n2. q2\na2",
    "numbers, mixed marks": "1.q1\na1\n2、q2\na2",
    "numbers, one line each": "1. q1 a1\n2. q2a2",
    "chinese numbers": "一、q1\na1\n二、q2\na2",
    "numbers in brackets": "（1）q1\na1\n（2）q2\na2",
    "circled numbers": "①q1\na1\n②q2\na2",
    "bullets": "● q1\na1\n● q2\na2",
    "bare lines": "q1\na1\nq2\na2",
    "bare paragraphs": "帮助中心\n\nq1\n\na1\n\nq2\n\na2",
    "bare, one line each": "q1a1\nq2 a2",
    "dashes between": "q1----a1\nq2----a2",
    "markdown headings": "# 常见问题\n\n## q1\n\na1\n\n## q2\n\na2\n",
    "markdown headings with contents": "# FAQ\n- [q1](#1)\n- [q2](#2)\n\n## 1. q1\na1\n## 2. q2\na2",
    "markdown with front matter": "---\ntitle: 帮助\nlayout: page\n---\n\n## q1\na1\n\n## q2\na2",
    "markdown underlined headings": "q1\n------\na1\n\nq2\n------\na2",
    "markdown bold": "**q1**\na1\n\n**q2**\na2",
    "markdown table": "# FAQ\n\n| 问题 | 答案 |\n|---|---|\n| q1 | a1 |\n| q2 | a2 |",
    "markdown details": "# FAQ\n<details>\n<summary>q1</summary>\n\na1\n</details>\n<details><summary>q2</summary>a2</details>",
    "qna": "> 注释\n# ? q1\n```\na1\n```\n\n## ? q2\n```markdown\na2\n```",
    "html headings": "<!DOCTYPE html><title>帮助</title><nav>首页</nav><h3>q1</h3><p>a1</p><h3>q2</h3><p>a2</p><footer>©</footer>",
    "html definitions": "<html><script>var a = 1</script><dl><dt>q1</dt><dd>a1</dd><dt>q2</dt><dd>a2</dd></dl></html>",
    "html table": "<table><tr><td>问题</td><td>答案</td></tr><tr><td>q1</td><td>a1</td></tr><tr><td>q2</td><td>a2</td></tr></table>",
    "xml": '<?xml version="1.0"?><faqs><faq><question>q1</question><answer>a1</answer></faq><faq q="q2" a="a2"/></faqs>',
    "xml with html": "<faqs><faq><q>q1</q><a><![CDATA[<p>a1</p>]]></a></faq><faq><q>q2</q><a>a2</a></faq></faqs>",
    "json list": '[{"question": "q1", "answer": "a1"},\n {"question": "q2", "answer": "a2"}]',
    "json list, a record a line": '[\n{"q": "q1", "a": "a1"},\n{"q": "q2", "a": "a2"}\n]',
    "json in an envelope": '{"code": 0, "data": {"total": 2, "list": [{"问题": "q1", "答案": "a1"}, {"问题": "q2", "答案": "a2"}]}}',
    "json keyed by question": '{"q1": "a1", "q2": "a2"}',
    "json keyed by question, with objects": '{"q1": {"answer": "a1"}, "q2": {"answer": "a2"}}',
    "json keyed by number": '{"1": {"q": "q1", "a": "a1"}, "2": {"q": "q2", "a": "a2"}}',
    "json of one-key objects": '[{"q1": "a1"}, {"q2": "a2"}]',
    "json in a script": 'const faq = [{"q": "q1", "a": "a1"}, {"q": "q2", "a": "a2"}];',
    "json by language": '[{"q": {"en": "?", "zh": "q1"}, "a": {"zh": "a1"}}, {"q": "q2", "a": "a2"}]',
    "json with metadata": '[{"questions": ["q1"], "answer": "a1", "metadata": [{"name": "k", "value": "v"}]}, {"q": "q2", "a": "a2"}]',
    "json pairs": '[["q1", "a1"], ["q2", "a2"]]',
    "json rows under a header": '[["id", "问题", "答案"], [1, "q1", "a1"], [2, "q2", "a2"]]',
    "json columns": '{"question": ["q1", "q2"], "answer": ["a1", "a2"]}',
    "json parallel lists": '{"questions": ["q1", "q2"], "answers": ["a1", "a2"]}',
    "json data frame": '{"问题": {"0": "q1", "1": "q2"}, "答案": {"0": "a1", "1": "a2"}}',
    "json with unknown keys": '[{"k1": "q1", "k2": "a1"}, {"k1": "q2", "k2": "a2"}]',
    "json with comments and trailing commas": '// 问答\n[{"q": "q1", "a": "a1",}, /* 二 */ {"q": "q2", "a": "a2"},]',
    "python's repr": "[{'question': 'q1', 'answer': 'a1'}, {'question': 'q2', 'answer': 'a2'}]",
    "json objects one after another": '{\n"q": "q1",\n"a": "a1"\n}\n{\n"q": "q2",\n"a": "a2"\n}',
    "json lines": '{"q": "q1", "a": "a1"}\n\n{"question": "q2", "answer": "a2"}\n',
    "json lines of pairs": '["q1", "a1"]\n["q2", "a2"]',
    "alpaca": '[{"instruction": "q1", "input": "", "output": "a1"}, {"instruction": "q2", "input": "", "output": "a2"}]',
    "sharegpt": json.dumps(
        [{"conversations": [{"from": "human", "value": f"q{n}"}, {"from": "gpt", "value": f"a{n}"}]} for n in (1, 2)]
    ),
    "schema.org": json.dumps(
        {
            "@type": "FAQPage",
            "mainEntity": [{"@type": "Question", "name": f"q{n}", "acceptedAnswer": {"text": f"a{n}"}} for n in (1, 2)],
        }
    ),
    "yaml list": "# 问答\nfaq:\n  - question: q1\n    answer: a1\n  - question: q2\n    answer: |\n      a2\n",
    "yaml keyed by question": "q1: a1\nq2: a2",
    "yaml documents": "---\nquestion: q1\nanswer: a1\n---\nquestion: q2\nanswer: a2",
    "yaml with an alias": "text: &t a1\nfaq:\n- {q: q1, a: *t}\n- {q: q2, a: a2}",
}


@pytest.mark.parametrize("shape", TEXTS)
def test_a_text_file_gives_the_same_entries_in_every_shape(shape):
    assert pairs(filled(TEXTS[shape]).encode()) == PAIRS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "gb18030", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("shape", ["csv", "no header, tabs", "问 and 答", "json list"])
def test_the_encoding_and_the_line_ends_make_no_difference(shape, newline, encoding):
    assert pairs(filled(TEXTS[shape]).replace("\n", newline).encode(encoding)) == PAIRS


SHEETS = {
    "plain": {"问答": [["问题", "答案"], *PAIRS]},
    "away from the corner": {"问答": [[], [], [None, None, "Question", "Answer"], *([None, None, *p] for p in PAIRS)]},
    "numbered, no header": {"问答": [[1, Q1, A1], [2, Q2, A2]]},
    "one column of marks": {"问答": [[f"问：{Q1}"], [f"答：{A1}"], [f"问：{Q2}"], [f"答：{A2}"]]},
    "one cell for each entry": {"问答": [[f"Q：{Q1}\nA：{A1}"], [f"Q：{Q2}\nA：{A2}"]]},
    "one bare column": {"问答": [[Q1], [A1], [Q2], [A2]]},
    "numbered labels": {"问答": [[1, "问题", Q1], [None, "答案", A1], [2, "问题", Q2], [None, "答案", A2]]},
    "after a sheet of notes": {
        "说明": [["填写说明"], ["1. 每行一条"], ["2. 不要改表头"]],
        "问答": [["问题", "答案"], *PAIRS],
    },
    "after a sheet that explains the columns": {
        "说明": [["字段", "说明"], ["问题", "必填，不超过一百个字"], ["答案", "必填，可以换行，可以带链接"]],
        "问答": [["问题", "答案"], *PAIRS],
    },
    "before a change log": {
        "问答": [["问题", "答案"], *PAIRS],
        "修订记录": [["日期", "修改内容", "修改人"], ["2024-01-05", "增加了运费和退款的说明", "小王"]],
    },
    "a sheet each, with other headers": {"Sheet1": [["问题", "答案"], PAIRS[0]], "Sheet2": [["A", "Q"], [A2, Q2]]},
    "before instructions that ask": {"问答": [["问题", "答案"], *PAIRS], "使用说明": [["如何填写？", "每行一条"]]},
    "a header of two rows": {"问答": [["内容", None, "答案"], ["标准问", "相似问"], *([q, None, a] for q, a in PAIRS)]},
    "a header on the first sheet only": {"Sheet1": [["问题", "答案"], PAIRS[0]], "Sheet2": [PAIRS[1]]},
}


@pytest.mark.parametrize("shape", SHEETS)
def test_a_workbook_gives_the_same_entries_in_every_shape(shape, workbook):
    assert pairs(workbook(**SHEETS[shape])) == PAIRS


DOCUMENTS = {
    "marks": [("Title", "常见问题"), f"问：{Q1}", f"答：{A1}", "", f"问：{Q2}", f"答：{A2}"],
    "marks with line breaks": [f"Q：{Q1}\nA：{A1}", f"Q：{Q2}\nA：{A2}"],
    "bold marks": [("bold", f"Q1：{Q1}"), f"A1：{A1}", ("bold", f"Q2：{Q2}"), f"A2：{A2}"],
    "headings": [("Heading 1", "帮助"), ("Heading 2", Q1), A1, ("Heading 2", Q2), A2],
    "bold": [("bold", Q1), A1, ("bold", Q2), A2],
    "automatic numbers": [("List Number", Q1), A1, ("List Number", Q2), A2],
    "table": ["客服手册", [["序号", "问题", "答案"], ["1", Q1, A1], ["2", Q2, A2]]],
    "table without a header": [[list(pair) for pair in PAIRS]],
    "a table each": [[["问题", Q1], ["答案", A1]], "", [["问题", Q2], ["答案", A2]]],
    "paragraphs and a table": [f"问：{Q1}", f"答：{A1}", [["问题", "答案"], [Q2, A2]]],
}


@pytest.mark.parametrize("shape", DOCUMENTS)
def test_a_word_document_gives_the_same_entries_in_every_shape(shape, document):
    assert pairs(document(*DOCUMENTS[shape])) == PAIRS


CATEGORISED = {
    "column": "分类,问题,答案\n售后,q1,a1\n配送,q2,a2",
    "column without a header": "售后,q1,a1\n配送,q2,a2",
    "section rows": "问题,答案\n一、售后,\nq1,a1\n二、配送,\nq2,a2",
    "section rows under a number column": "序号,问题,答案\n售后,,\n1,q1,a1\n配送,,\n2,q2,a2",
    "sections over marks": "一、售后\n问：q1\n答：a1\n\n二、配送\n问：q2\n答：a2",
    "sections over numbers": "常见问题\n一、售后\n1. q1\na1\n二、配送\n1. q2\na2",
    "sections over decimals": "第一章 售后\n1.1 q1\na1\n第二章 配送\n2.1 q2\na2",
    "bracketed sections": "【售后】\nq1\na1\n【配送】\nq2\na2",
    "labels before": "分类：售后\n问：q1\n答：a1\n分类：配送\n问：q2\n答：a2",
    "labels after": "问：q1\n答：a1\n分类：售后\n\n问：q2\n答：a2\n分类：配送",
    "headings": "# 帮助\n## 售后\n### q1\na1\n## 配送\n这一节讲配送。\n### q2\na2",
    "headings over marks": "# 帮助\n## 售后\nQ: q1\nA: a1\n## 配送\nQ: q2\nA: a2",
    "headings over bold": "## 售后\n**q1**\na1\n## 配送\n**q2**\na2",
    "headings over tables": "## 售后\n|问题|答案|\n|-|-|\n|q1|a1|\n\n## 配送\n|问题|答案|\n|-|-|\n|q2|a2|",
    "json keys": '{"售后": [{"q": "q1", "a": "a1"}], "配送": [{"q": "q2", "a": "a2"}]}',
    "json keys over questions": '{"售后": {"q1": "a1"}, "配送": {"q2": "a2"}}',
    "json groups": '[{"name": "售后", "questions": [{"q": "q1", "a": "a1"}]}, {"category": "配送", "faqs": [{"q": "q2", "a": "a2"}]}]',
}


@pytest.mark.parametrize("shape", CATEGORISED)
def test_categories_are_found_in_every_shape(shape):
    entries = read_faq(filled(CATEGORISED[shape]).encode()).entries

    assert [(e.category, e.question, e.answer) for e in entries] == [("售后", Q1, A1), ("配送", Q2, A2)]


SIMILAR = {
    "a line each": '问题,相似问题,答案\nq1,"如何退钱\n钱能退吗",a1',
    "hashes": "问题,相似问题,答案\nq1,如何退钱##钱能退吗,a1",
    "semicolons": "问题,相似问题,答案\nq1,如何退钱； 钱能退吗；,a1",
    "bars": "问题,相似问题,答案\nq1,如何退钱|钱能退吗,a1",
    "commas": "问题,相似问题,答案\nq1,如何退钱，钱能退吗,a1",
    "a list as text": '问题,相似问题,答案\nq1,"[""如何退钱"", ""钱能退吗""]",a1',
    "a column each": "问题,答案,相似问法1,相似问法2,相似问法3\nq1,a1,如何退钱,钱能退吗,",
    "numbered question columns": "问题1,问题2,问题3,答案\nq1,如何退钱,钱能退吗,a1",
    "in the question's cell": "问题,答案\nq1|如何退钱|钱能退吗,a1",
    "lines in the question's cell": '问题,答案\n"q1\n如何退钱\n钱能退吗",a1',
    "a row each, all repeated": "标准问,用户问法,答案\nq1,如何退钱,a1\nq1,钱能退吗,a1",
    "a row each, blanks below": "标准问,相似问,答案\nq1,如何退钱,a1\n,钱能退吗,",
    "a row each, by id": "id,question,answer\n7,q1,a1\n7,如何退钱,a1\n7,钱能退吗,",
    "a label": "问：q1\n相似问：如何退钱；钱能退吗\n答：a1",
    "lines under a label": "问题：q1\n相似问题：\n如何退钱\n钱能退吗\n答案：a1",
    "several marks": "问：q1\n问：如何退钱\n问：钱能退吗\n答：a1",
    "a list of questions": '[{"questions": ["q1", "如何退钱", "钱能退吗"], "answer": "a1"}]',
    "intents": '{"intents": [{"tag": "refund", "patterns": ["q1", "如何退钱", "钱能退吗"], "responses": ["a1"]}]}',
}


@pytest.mark.parametrize("shape", SIMILAR)
def test_similar_questions_are_found_in_every_shape(shape):
    (entry,) = read_faq(filled(SIMILAR[shape]).encode()).entries

    assert (entry.wordings, entry.answer) == ((Q1, "如何退钱", "钱能退吗"), A1)
