"""The public routes."""

from dataclasses import replace
from datetime import date

import pytest

from qa_bot.faq import Entry
from qa_bot.service.journal import Journal

BOT = "/api/v1/bots/default"


@pytest.fixture(autouse=True)
def faq(fill):
    return fill(
        ("怎么开发票", "在订单页申请。"),
        Entry("", "退款活动规则", "已结束。", valid_until=date(2020, 1, 1)),
        Entry("", "退款保障服务", "已停用。", enabled=False),
        Entry("", "如何申请退款", "点**申请退款**。<script>alert(1)</script>", related=("1", "2", "3")),
    )


@pytest.fixture
def events(service):
    """Return what has reached the question log's door so far."""
    written = []
    service.journal = Journal(written.extend)

    def events():
        service.journal.flush()
        return written

    return events


def ask(client, question, **options):
    return client.post(f"{BOT}/ask", json={"question": question, **options})


def configure(service, **changes):
    service.store.bots.configure("default", replace(service.bot("default").settings, **changes))


def test_the_reply_is_the_services_own_with_what_a_chat_needs(client, service):
    reply = ask(client, "如何申请退款", top=2).json

    extras = {name: reply.pop(name) for name in ("answer_html", "related", "small_talk", "ask_id")}
    assert reply == service.ask("default", "如何申请退款", top=2).as_dict()
    assert reply["status"] == "answer"
    assert "<strong>申请退款</strong>" in extras["answer_html"]
    assert "<script" not in extras["answer_html"]


def test_entries_that_are_off_or_out_of_date_show_nowhere(client):
    reply = ask(client, "如何申请退款", top=50).json

    assert reply["related"] == [{"id": "1", "question": "怎么开发票"}]
    assert {candidate["id"] for candidate in reply["candidates"]} <= {"1", "4"}
    assert client.get(f"{BOT}/complete?q=tuikuan").json == {"entries": [{"id": "4", "question": "如何申请退款"}]}
    assert {entry["id"] for entry in client.get(BOT).json["popular"]} == {"1", "4"}
    assert [client.get(f"{BOT}/entries/{id}").status_code for id in "1234"] == [200, 404, 404, 200]


def test_the_owner_can_turn_the_breakdown_off(client, service):
    assert ask(client, "发票怎么开").json["candidates"][0]["breakdown"]["parts"]

    configure(service, show_breakdown=False)

    assert {found["breakdown"] for found in ask(client, "发票怎么开", explain=True).json["candidates"]} == {None}


@pytest.mark.parametrize(
    ("body", "status", "told"),
    [
        ('{"question": ""}', 422, "空的"),
        ('{"question": " \\n "}', 422, "空的"),
        ('{"question": "' + "长" * 501 + '"}', 422, "500"),
        ('{"question": 7}', 422, "question: Not a valid string"),
        ('{"qestion": "退款"}', 422, "qestion: Unknown field"),
        ('{"question": "退款", "top": 51}', 422, "top:"),
        ('{"question": "退款", "top": 1.5}', 422, "top:"),
        ('{"question": "\\ud800"}', 400, "not JSON"),
        ('{"question": "退款"}'.encode("gbk"), 400, "UTF-8"),
        ("question=退款", 400, "not JSON"),
        ("", 400, "not JSON"),
        ('["退款"]', 400, "JSON object"),
        ("[" * 100_000, 400, "not JSON"),
        (" " * 2**21, 413, "1048576 bytes"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_bad_question_is_told_what_is_wrong(client, body, status, told):
    response = client.post(f"{BOT}/ask", data=body, content_type="application/json")

    assert response.status_code == status
    assert told in response.json["error"]["message"]


def test_a_question_of_the_greatest_length_is_answered(client):
    assert ask(client, "退款" * 250).status_code == 200


def test_a_body_with_a_byte_order_mark_and_no_content_type_is_read(client):
    assert client.post(f"{BOT}/ask", data='{"question": "怎么开发票"}'.encode("utf-8-sig")).json["status"] == "answer"


@pytest.mark.parametrize(
    ("method", "path", "code"),
    [
        ("GET", "/api/v2/anything", "not_found"),
        ("GET", "/api/v1/bots/nobody", "not_found"),
        ("GET", f"{BOT}/ask", "method_not_allowed"),
        ("GET", f"{BOT}/complete", "invalid"),
        ("GET", f"{BOT}/faq/entries", "unauthorized"),
        ("GET", "/anyq", "invalid"),
        ("GET", "/qnamaker/v4.0/knowledgebases", "not_found"),
    ],
)
def test_every_error_has_one_shape(client, method, path, code):
    error = client.open(path, method=method).json["error"]

    assert set(error) == {"code", "message", "fields"}
    assert error["code"] == code


def test_a_crash_has_that_shape_too_and_gives_nothing_away(client, service, monkeypatch):
    monkeypatch.setattr(service, "ask", lambda *_, **__: {}["secret"])

    response = ask(client, "退款")

    assert (response.status_code, response.json["error"]["code"]) == (500, "failed")
    assert "secret" not in response.text


@pytest.mark.parametrize(
    ("message", "topic"),
    [
        *[(message, "hello") for message in ("你好", "您好！", "你好呀，在吗？", "Hello")],
        *[(message, "thanks") for message in ("谢谢", "好的，謝謝你啦", "Thank you")],
        ("拜拜", "goodbye"),
        *[(message, "handoff") for message in ("转人工", "人工客服", "我要找人工", "人工人工", "talk to a human")],
        *[(message, None) for message in ("你好，怎么退款", "人工费多少", "不要转人工", "感谢信怎么写")],
    ],
)
def test_small_talk_is_told_from_questions_and_kept_out_of_the_log(client, events, message, topic):
    assert ask(client, message).json["small_talk"] == topic
    assert len(events()) == (topic is None)


def test_the_faqs_own_greeting_is_an_answer(client, fill):
    fill(("你好", "欢迎光临！"))

    assert ask(client, "你好").json["answer"] == "欢迎光临！"


def test_feedback_is_logged_with_its_question(client, events):
    ask_id = ask(client, "怎么开发票").json["ask_id"]

    response = client.post(f"{BOT}/feedback", json={"ask_id": ask_id, "kind": "unhelpful", "entry_id": "1"})

    asked, reacted = events()
    assert response.status_code == 204
    assert (asked.ask_id, asked.question) == (ask_id, "怎么开发票")
    assert (reacted.ask_id, reacted.kind, reacted.entry_id) == (ask_id, "unhelpful", "1")


@pytest.mark.parametrize("wrong", [{"ask_id": "x"}, {"kind": "love"}, {"entry_id": "9" * 30}, {"entry_id": "1\n"}])
def test_malformed_feedback_is_refused(client, wrong):
    assert client.post(f"{BOT}/feedback", json={"ask_id": "0" * 32, "kind": "chose"} | wrong).status_code == 422


def test_only_an_allowed_site_may_read_the_api_or_frame_the_chat(client, service):
    def sharer(origin, path=f"{BOT}/ask"):
        return client.options(path, headers={"Origin": origin}).headers.get("Access-Control-Allow-Origin")

    assert sharer("https://shop.example") is None
    assert client.get("/").headers["Content-Security-Policy"].endswith("frame-ancestors 'self'")

    configure(service, allowed_origins=("https://shop.example",))

    assert sharer("https://shop.example") == "https://shop.example"
    assert sharer("https://shop.example.net") is sharer("http://shop.example") is sharer("null") is None
    assert sharer("https://shop.example", f"{BOT}/faq/entries") is None
    assert client.get("/").headers["Content-Security-Policy"].endswith("frame-ancestors 'self' https://shop.example")
