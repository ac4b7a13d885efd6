"""Files that real owners published, and the import formats of other products."""

import json

import pytest

from qa_bot.faq import read_faq


def only(text):
    (entry,) = read_faq(text.encode()).entries
    return entry


def test_every_published_file_gives_its_known_entries(shared):
    folder = shared / "owner-files"
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        entries = read_faq((folder / name).read_bytes()).entries

        counts = expected["entries"] if isinstance(expected["entries"], list) else [expected["entries"]]
        assert min(counts) <= len(entries) <= max(counts), name
        for probe in expected["probes"]:
            assert any(probe["question"] in e.wordings and probe["answer_contains"] in e.answer for e in entries), probe


def test_the_evaluation_faqs_keep_every_id(shared):
    paths = sorted(shared.glob("faq-suite/*/faq.jsonl"))
    assert paths
    for path in paths:
        records = [json.loads(line) for line in path.read_text("utf-8").splitlines()]

        entries = read_faq(path).entries

        assert [(e.id, e.question[:4]) for e in entries] == [
            (r["id"], " ".join(r["question"].split())[:4]) for r in records
        ]


def test_a_merged_question_cell_keeps_both_its_answers(shared):
    reading = read_faq(shared / "owner-files/railway-12306.xlsx")

    assert not reading.skipped
    assert sum(bool(entry.other_answers) for entry in reading.entries) >= 10
    assert reading.entries[0].category == "01注册"


WEKNORA = (
    "标签(必填),问题(必填),相似问题(选填-多个用##分隔),反例问题(选填-多个用##分隔),机器人回答(必填-多个用##分隔),"
    "是否全部回复(选填-默认FALSE),是否停用(选填-默认FALSE),是否禁止被推荐(选填-默认False 可被推荐)\n"
)


@pytest.mark.parametrize("delimiter", [",", "\t"])
def test_weknora_csv(delimiter):
    entry = only((WEKNORA + "售后,怎么退款,退钱；急##能退吗,怎么退货,甲##乙,FALSE,TRUE,").replace(",", delimiter))

    assert (entry.category, entry.similar, entry.counter_examples) == ("售后", ("退钱；急", "能退吗"), ("怎么退货",))
    assert (entry.answer, entry.other_answers, entry.enabled) == ("甲", ("乙",), False)


def test_answers_that_are_all_to_be_sent_become_one():
    assert only(WEKNORA + "售后,怎么退款,,,甲##乙,TRUE,,").answer == "甲\n\n乙"


def test_weknora_json():
    entry = only(
        '[{"tag_name": "售后", "standard_question": "怎么退款", "similar_questions": ["退钱"], "is_enabled": false,'
        ' "negative_questions": ["怎么退货"], "answers": ["甲", "乙"], "answer_strategy": "all"}]'
    )

    assert (entry.category, entry.wordings, entry.counter_examples) == ("售后", ("怎么退款", "退钱"), ("怎么退货",))
    assert (entry.answer, entry.enabled) == ("甲\n\n乙", False)


def test_wechat_json_with_a_link_card():
    card = {"news": {"articles": [{"title": "退款须知", "description": "三天到账", "url": "https://example.com/a"}]}}
    record = {
        "skill": "售后",
        "intent": "怎么退款",
        "disable": True,
        "questions": ["退钱"],
        "answers": [json.dumps(card)],
    }

    entry = only(json.dumps({"mode": 0, "data": [record]}))

    assert (entry.category, entry.wordings, entry.enabled) == ("售后", ("怎么退款", "退钱"), False)
    assert entry.answer == "[退款须知](<https://example.com/a>)\n三天到账"


def test_maxkb_rows_may_lack_a_title_or_questions():
    text = '分段标题（选填）,分段内容（必填，问题答案））,问题（选填，单元格内一行一个）\n退款,甲,\n,乙,"运费\n邮费"'

    assert [(e.wordings, e.answer) for e in read_faq(text.encode()).entries] == [
        (("退款",), "甲"),
        (("运费", "邮费"), "乙"),
    ]


def test_azure_tsv():
    text = (
        "Question\tAnswer\tSource\tMetadata\tSuggestedQuestions\tIsContextOnly\tPrompts\tQnaId\n"
        '怎么退款\t先登录\\n再申请\tEditorial\tcity:北京|category:售后\t[]\tfalse\t[{"displayOrder":0,"qnaId":9}]\t4\n'
        '退钱\t先登录\\n再申请\tEditorial\tcity:北京|category:售后\t[]\tfalse\t[{"displayOrder":0,"qnaId":9}]\t4\n'
        "装在哪\tC:\\new\tEditorial\t\t[]\tfalse\t[]\t9\n"
    )

    first, second = read_faq(text.encode()).entries

    assert (first.id, first.wordings, first.answer) == ("4", ("怎么退款", "退钱"), "先登录\n再申请")
    assert (first.category, first.related, second.answer) == ("售后", ("9",), "C:\\new")


def test_chatopera_jumps_to_dialogues_are_not_answers():
    records = [
        {"post": "怎么退款", "categories": ["售后", "退款"], "replies": [{"rtype": "plain", "content": "甲"}]},
        {"post": "我要预约", "replies": [{"rtype": "plain", "content": 'routeDirectReply#["预约"]'}]},
    ]

    reading = read_faq(json.dumps(records).encode())

    assert [(e.category, e.answer) for e in reading.entries] == [("售后/退款", "甲")]
    assert [(s.place, s.text) for s in reading.skipped] == [("第 2 条", "我要预约")]


def test_dify_json_lines():
    turns = [("system", ""), ("user", "怎么退款"), ("assistant", "甲")]

    entry = only(json.dumps({"messages": [{"role": role, "content": content} for role, content in turns]}))

    assert (entry.question, entry.answer) == ("怎么退款", "甲")


@pytest.mark.parametrize(
    "text", ["\ufeffq,a,indexes\n怎么退款,甲,退钱,退费", "q,a,index,index,metadata\n怎么退款,甲,退钱,退费,{}"]
)
def test_fastgpt_search_texts_are_similar_questions(text):
    assert only(text).wordings == ("怎么退款", "退钱", "退费")


def test_a_ragflow_line_without_two_fields_continues_the_answer():
    entries = read_faq("怎么退款\t先登录\n再申请\n运费多少\t八元".encode()).entries

    assert [entry.answer for entry in entries] == ["先登录\n再申请", "八元"]


def test_anyq_index_lines_start_with_a_number():
    text = '0\t{"id": "5", "question": "怎么退款", "answer": "甲"}\n1\t{"id": "6", "question": "运费", "answer": "乙"}'

    assert [(e.id, e.answer) for e in read_faq(text.encode()).entries] == [("5", "甲"), ("6", "乙")]


RASA = """version: "3.1"
nlu:
- intent: faq/invoice
  examples: |
    - 怎么开发票
    - [发票](thing)在哪开
- intent: greet
  examples: |
    - 你好
responses:
  utter_faq/invoice:
  - text: 在订单页申请。
"""


def test_rasa_intents_get_their_responses():
    reading = read_faq(RASA.encode())

    assert [(e.wordings, e.answer) for e in reading.entries] == [(("怎么开发票", "发票在哪开"), "在订单页申请。")]
    assert [(s.reason, s.text) for s in reading.skipped] == [("没有答案", "你好")]


def test_each_chatterbot_turn_answers_the_one_before():
    entries = read_faq("categories: [问候]\nconversations:\n- [你好, 你好吗, 很好]\n- [你好, no]".encode()).entries

    assert [(e.category, e.question, e.answer, e.other_answers) for e in entries] == [
        ("问候", "你好", "你好吗", ("no",)),
        ("问候", "你好吗", "很好", ()),
    ]


def test_qna_with_similar_questions_and_filters():
    entry = only("# ? 怎么退款\n- 退钱\n\n**Filters:**\n- category = 售后\n\n```markdown\n> 注意\n- 甲\n- 乙\n```")

    assert (entry.wordings, entry.category, entry.answer) == (("怎么退款", "退钱"), "售后", "> 注意\n- 甲\n- 乙")
