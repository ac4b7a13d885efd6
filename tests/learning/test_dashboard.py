from io import BytesIO

import pytest
from openpyxl import load_workbook


@pytest.fixture
def traffic(service, shop, fill, log):
    fill(("=1+1", "二"))
    log(service.store, "退款", "answer", "1", "helpful", times=3)
    log(service.store, "算术", "answer", "5", "unhelpful")
    log(service.store, "发票", "suggest", "2", ("chose", "2"), times=2, days_ago=1)
    log(service.store, "停车", "none", None, "handoff", times=2, days_ago=2)
    log(service.store, "上个月", times=12, days_ago=40)


def test_the_page_sums_up_the_period(admin, traffic):
    page = admin.open("dashboard")

    assert page.texts(".stat strong") == ["8", "50%", "25%", "25%", "75%", "2"]
    assert page.texts(".ranking a") == ["如何申请退款", "怎么开发票", "=1+1", "=1+1"]
    assert page.follow("90 天").texts(".stat strong")[0] == "20"


def test_bars_are_as_high_as_their_counts(admin, traffic):
    bars = admin.open("dashboard?days=7").html.select_one(".chart").select("rect")

    assert [(*bar["class"], bar["height"]) for bar in bars] == [
        ("missed", "50.00%"),
        ("suggested", "50.00%"),
        ("answered", "100.00%"),
    ]


def test_the_workbook_has_every_day_and_keeps_text_as_text(admin, traffic):
    book = load_workbook(BytesIO(admin.open("dashboard?days=7").follow("导出 Excel").response.data))

    assert [row[1] for row in book["每日提问"].values] == ["提问", 0, 0, 0, 0, 2, 2, 4]
    assert list(book["差评问答"].values)[1:] == [("5", "=1+1", 1, 0, 1)] and book["差评问答"]["B2"].data_type == "s"


def test_the_chat_opens_with_the_most_asked_entries_that_still_exist(admin, client, service, traffic):
    service.store.entries.delete("default", ["1"])

    popular = client.get("/api/v1/bots/default").json["popular"]

    assert [entry["id"] for entry in popular] == ["2", "5", "3", "4"]
    assert "如何申请退款" not in admin.open("dashboard").text
