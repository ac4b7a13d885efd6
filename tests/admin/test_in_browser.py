"""The main flows in Chromium, against a real server under a URL sub-path."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

import pytest

from qa_bot.faq import Entry
from tests.admin.test_editor import PNG
from tests.fixtures.server import free_port

expect = pytest.importorskip("playwright.sync_api").expect

NAMES = (f"bot{number}" for number in count())


@pytest.fixture(scope="module")
def server(browser, launch):
    port = free_port()
    address = f"http://127.0.0.1:{port}/help/bot"
    server = launch(port=port, QA_BOT_PUBLIC_URL=address, QA_BOT_LOGIN_LIMIT="off")
    server.address = address
    return server


@pytest.fixture
def bot(server):
    """A bot of the test's own, with three entries."""
    name = server.service.store.bots.create(next(NAMES)).name
    for question, answer in [("如何申请退款", "在订单页申请"), ("退款多久到账", "三天"), ("运费是多少", "十元")]:
        server.service.store.entries.add(name, Entry("", question, answer))
    return name


@pytest.fixture
def visit(page, server):
    """Log in on the way to a page. The test fails if the console complains, or a request leaves the sub-path."""
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    def visit(path):
        page.goto(f"{server.address}/admin{path}")
        page.get_by_label("管理密码").fill(server.password)
        with page.expect_navigation():
            page.keyboard.press("Enter")

    yield visit
    assert page.problems == []
    assert [url for url in requests if not url.startswith(f"{server.address}/")] == []


def drop(page, text):
    make = "text => { const data = new DataTransfer(); data.items.add(new File([text], '门店.csv')); return data }"
    page.dispatch_event(".dropzone", "drop", {"dataTransfer": page.evaluate_handle(make, text)})


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_from_the_login_to_an_answer_from_a_dropped_file(page, visit, server):
    visit("")
    drop(page, "问题,答案,新口径\n几点开门,九点,十点\n怎么停车,地下一层,地下二层\n")
    expect(page.locator("#added")).to_contain_text("九点")
    expect(page.locator("#removed")).to_contain_text("示例问答")

    for column, field in [("答案", "不导入"), ("新口径", "答案")]:
        with page.expect_navigation():
            page.get_by_label(column).select_option(label=field)
    expect(page.locator("#added")).to_contain_text("十点")
    page.problems[:] = [problem for problem in page.problems if "422" not in problem]  # between the two changes
    click(page, "确认导入")
    page.get_by_label("问题").fill("你们几点开门")
    click(page, "提问")

    expect(page.locator("#reply .bubble")).to_have_text("十点")
    expect(page.locator(".qa-breakdown .candidate").first).to_contain_text("几点开门")
    assert server.service.store.entries.count("default") == 2


def test_an_entry_is_edited_with_a_preview_an_image_and_a_related_entry_then_rolled_back(page, visit, server, bot):
    visit(f"/bots/{bot}/entries")
    with page.expect_navigation():
        page.get_by_role("link", name="如何申请退款").click()
    page.get_by_label("答案", exact=True).fill("请联系")
    click(page, "加粗")
    page.keyboard.insert_text("客服")
    expect(page.locator("#preview strong")).to_have_text("客服")
    page.keyboard.press("End")
    page.set_input_files("#image", {"name": "截图.png", "mimeType": "image/png", "buffer": PNG})
    expect(page.locator("#preview img")).to_have_js_property("naturalWidth", 1)
    page.get_by_label("关联问题").fill("退款")
    click(page, "添加")
    click(page, "保存")

    expect(page.get_by_role("status")).to_contain_text("已保存")
    entry = server.service.entry(bot, "1")
    assert re.fullmatch(r"请联系\*\*客服\*\*!\[]\(/images/\w+\.png\)", entry.answer) and entry.related == ("2",)

    page.get_by_role("link", name="历史版本").click()
    click(page, "撤销这次改动")

    expect(page.get_by_role("status")).to_contain_text("已恢复")
    assert server.service.entry(bot, "1") == Entry("1", "如何申请退款", "在订单页申请")


def test_leaving_an_unsaved_entry_asks_first(page, visit, bot):
    visit(f"/bots/{bot}/entries/1")
    page.get_by_label("相似问").press_sequentially("退钱")

    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("link", name="取消").click(no_wait_after=True)

    assert asked.value.type == "beforeunload"
    expect(page.get_by_label("相似问")).to_have_value("退钱")


def test_ticked_entries_are_deleted_only_after_a_yes(page, visit, server, bot):
    visit(f"/bots/{bot}/entries")
    page.get_by_label("选择本页全部").check()
    page.get_by_role("checkbox", name="运费是多少").uncheck()
    expect(page.locator(".bulk")).to_contain_text("已选 2 条")

    page.once("dialog", lambda dialog: dialog.dismiss())
    click(page, "删除")
    assert server.service.store.entries.count(bot) == 3
    page.once("dialog", lambda dialog: dialog.accept())
    click(page, "删除")

    expect(page.locator(".entries .title-link")).to_have_text(["运费是多少"])


@pytest.fixture
def site(tmp_path):
    """The owner's own site: the address at which `tmp_path` is served."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever, args=[0.05]).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_the_copied_line_puts_the_previewed_bot_on_the_owners_site(page, visit, open_page, bot, site, tmp_path):
    page.context.grant_permissions(["clipboard-read"])
    visit(f"/bots/{bot}/embed")
    page.get_by_label("网站地址").fill(f"{site}/index.html")
    with page.expect_navigation():
        click(page, "添加")
    page.get_by_label("标题").fill("青禾小助手")
    expect(page.frame_locator(".live-preview").get_by_role("heading", name="青禾小助手")).to_be_visible()
    click(page, "复制")
    (tmp_path / "index.html").write_text("<meta charset=utf-8>" + page.evaluate("navigator.clipboard.readText()"))

    visitor = open_page()
    visitor.goto(site)
    visitor.get_by_role("button").click()
    chat = visitor.frame_locator("iframe")
    chat.get_by_role("button", name="运费是多少").click()

    expect(chat.get_by_text("十元").first).to_be_visible()
    expect(chat.get_by_role("heading", name="青禾小助手")).to_be_visible()


def test_on_a_phone_the_menu_reaches_every_page_and_none_is_wider_than_the_screen(page, visit, bot):
    page.set_viewport_size({"width": 360, "height": 740})
    visit(f"/bots/{bot}/entries/1")

    for link in page.locator(".navigation a").all():
        assert page.evaluate("document.documentElement.scrollWidth") == 360, page.url
        click(page, "菜单")
        with page.expect_navigation():
            link.click()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_slow_export_shows_progress_until_the_file_has_come(page, visit, bot):
    visit(f"/bots/{bot}/import")
    held = []
    page.route("**/export.jsonl", lambda route: held.append(route))

    page.get_by_role("link", name="导出 JSON Lines").click()
    expect(page.locator("#waiting")).to_be_visible()
    with page.expect_download() as download:
        held[0].continue_()

    assert re.fullmatch(rf"{bot}-[0-9-]+\.jsonl", download.value.suggested_filename)
    assert "运费是多少" in download.value.path().read_text("utf-8")
    expect(page.locator("#waiting")).to_be_hidden()


def test_a_slow_page_shows_progress(page, visit, bot):
    visit(f"/bots/{bot}/")
    held = []
    page.route("**/health", lambda route: held.append(route))
    # A page that is being left cannot be inspected, so it has to tell.
    tell = "() => waiting.hidden || console.log(waiting.innerText)"
    page.evaluate(f"new MutationObserver({tell}).observe(waiting, {{attributes: true}})")

    with page.expect_console_message(lambda message: "正在处理" in message.text):
        page.get_by_role("link", name="知识库体检").click(no_wait_after=True)
    held[0].continue_()

    expect(page.get_by_role("heading", level=1)).to_have_text("知识库体检")
