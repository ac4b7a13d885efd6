import json
from io import BytesIO

import pytest

from qa_bot.faq import MAX_BYTES, Entry, read_faq, read_rows
from qa_bot.service import Service
from qa_bot.web.app import create_app
from tests.fixtures.admin import Owner
from tests.fixtures.server import wait_until

FILE = "问题,答案\n怎么退款,联系客服\n怎么开发票,在订单页申请\n运费多少,\n"


def figures(page):
    return dict(zip(page.texts(".stat span"), map(int, page.texts(".stat strong")), strict=True))


def confirm(owner, preview, button="确认导入"):
    """Return the progress page, once it has stopped refreshing."""
    url = preview.press(button).url
    return wait_until(lambda: "Refresh" not in (page := owner.open(url)).response.headers and page)


@pytest.fixture
def faq(service):
    return lambda: {entry.question: entry.answer for entry in service.store.entries.all("default")}


@pytest.fixture
def shop(fill):
    return fill(Entry("", "怎么退款", "在订单页申请", similar=("如何退钱",)), ("几点开门", "九点"))


def test_a_preview_counts_what_would_happen_and_changes_nothing(admin, shop, faq):
    before = faq()

    page = admin.upload(FILE)

    assert figures(page) == {"新增": 1, "修改": 1, "删除": 0, "不变": 0, "跳过的行": 1}
    assert page.texts("#changed ins") == ["联系客服"]
    assert faq() == before


def test_a_skipped_row_is_shown_with_its_number_and_reason(admin):
    [row] = admin.upload(FILE).texts("#skipped tbody tr")

    assert "第 4 行" in row and "答案" in row and "运费多少" in row


def test_skipped_rows_past_the_page_are_in_the_workbook_of_details(admin):
    page = admin.upload(FILE + "".join(f"没写答案的问题{number},\n" for number in range(250)))

    rows = [cells for place, cells in read_rows(page.press("下载全部").response.data) if "跳过的行" in place]

    assert len(rows) == 1 + 251


def test_the_workbook_of_details_says_what_a_replacement_takes_from_each_entry(admin, shop):
    preview = admin.upload(FILE)

    rows = [cells[:3] for _, cells in read_rows(admin.post(f"{preview.path}/details", mode="replace").response.data)]

    assert ["怎么退款", "相似问题", "如何退钱"] in rows


def test_merging_keeps_what_the_owner_added(admin, service, shop, faq):
    page = confirm(admin, admin.upload(FILE))

    assert "导入完成" in page.text
    assert faq() == {"怎么退款": "联系客服", "几点开门": "九点", "怎么开发票": "在订单页申请"}
    assert service.ask("default", "如何退钱").as_dict()["answer"] == "联系客服"


def test_replacing_says_what_will_go(admin, shop, faq):
    page = admin.upload(FILE).press("更新预览", mode="replace")

    assert page.texts("#removed li") == ["几点开门"]
    assert "如何退钱" in page.texts("#changed del")
    confirm(admin, page, "确认替换")
    assert faq() == {"怎么退款": "联系客服", "怎么开发票": "在订单页申请"}


def test_the_owner_can_change_which_column_is_taken_for_what(admin, faq):
    page = admin.upload("问题,答案,新口径\n几点开门,九点,十点\n")
    _, old, new = (menu["name"] for menu in page.html.select(".sheet select"))

    confirm(admin, page.press("更新预览", **{old: "ignore", new: "answer"}))

    assert faq() == {"几点开门": "十点"}


def test_a_choice_of_columns_that_cannot_work_can_be_mended(admin):
    page = admin.upload(FILE)
    question = page.html.select(".sheet select")[0]["name"]

    refused = page.press("更新预览", **{question: "ignore"})

    assert refused.status == 422 and not refused.html.select("#confirm")
    assert figures(refused.press("更新预览", **{question: "question"}))["新增"] == 2


def test_an_edit_after_the_preview_stops_the_import(admin, shop, fill, faq):
    preview = admin.upload(FILE).press("更新预览", mode="replace")
    fill(("同事刚加的", "答案"))

    page = confirm(admin, preview, "确认替换")

    assert "没有导入" in page.text and "同事刚加的" in faq()
    assert "导入完成" in confirm(admin, page.follow("重新预览")).text


def test_confirming_twice_imports_once(admin, service):
    preview = admin.upload(FILE)

    assert all("导入完成" in confirm(admin, preview).text for _ in range(2))
    assert service.bot("default").version == 1


def test_a_file_that_brings_nothing_new_says_so(admin, shop):
    assert "不需要导入" in admin.upload("问题,答案\n几点开门,九点\n").text


def test_two_answers_to_one_question_are_kept_and_lead_to_the_choice(admin):
    page = confirm(admin, admin.upload("问题,答案\n运费多少,十元\n运费多少,包邮\n"))

    assert page.follow("去确认").follow("运费多少").texts(".rival ins") == ["包邮"]


@pytest.mark.parametrize("content", [b"", b"%PDF-1.7\n\x00\x01\x02"])
def test_a_file_that_is_no_faq_is_refused_with_the_reason(admin, shop, faq, content):
    page = admin.upload(content, "手册.pdf")

    assert page.status == 422 and page.texts("[role=alert]") and len(faq()) == 2
    assert page.press("上传", file=(BytesIO(FILE.encode()), "问答.csv")).status == 200


def test_a_file_past_the_limit_is_refused_unread(admin):
    too_long = {"CONTENT_LENGTH": str(2 * MAX_BYTES)}

    response = admin.client.post(
        "/admin/bots/default/import", data={"file": (BytesIO(b"x"), "a.csv")}, environ_overrides=too_long
    )

    assert response.status_code == 413 and "50 MB" in response.text


def test_an_upload_belongs_to_its_bot(admin, service):
    service.store.bots.create("sales")

    assert admin.open(admin.upload(FILE).path.replace("default", "sales")).status == 404


def test_another_replica_can_finish_an_upload(admin, settings, faq):
    preview = admin.upload(FILE)
    elsewhere = Owner(create_app(Service(settings)))
    elsewhere.client.set_cookie("qa_bot_session", admin.client.get_cookie("qa_bot_session").value)

    confirm(admin, elsewhere.open(preview.path))

    assert len(faq()) == 2


@pytest.mark.parametrize("link", ["导出 Excel", "导出 JSON Lines"])
def test_an_export_downloads_the_faq_as_it_is(admin, shop, link):
    response = admin.open("import").follow(link).response

    assert response.headers["Content-Disposition"].startswith("attachment")
    assert list(read_faq(response.data).entries) == shop


def test_confirming_imports_each_real_file_just_as_it_was_read(admin, service, shared):
    for name in json.loads((shared / "owner-files/expected.json").read_text()):
        file = shared / "owner-files" / name
        expected = service.imports.preview("default", file, name).entries

        confirm(admin, admin.upload(file.read_bytes(), name))

        assert service.store.entries.all("default") == expected, name
        service.store.history.roll_back("default", 0)
