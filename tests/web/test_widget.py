"""The widget in Chromium: the bot is served under a sub-path, and the host page from another port."""

import gzip
import re
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from qa_bot.faq import Entry
from tests.fixtures.server import free_port

expect = pytest.importorskip("playwright.sync_api").expect


class HostSite(BaseHTTPRequestHandler):
    """Serves the one page that a test last gave its server."""

    def do_GET(self):
        self.send_response(200)
        for header in {"Content-Type": "text/html; charset=utf-8", **self.server.page_headers}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(self.server.page.encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), HostSite) as site:
        site.url = f"http://127.0.0.1:{site.server_port}"
        site.foreign_url = f"http://localhost:{site.server_port}"  # under another name, the bot is a third party
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield site
        site.shutdown()


@pytest.fixture(scope="module")
def base(browser, launch, site):
    """The bot's address. It allows the site for "default" and "repair", and not for "private"."""
    port = free_port()
    base = f"http://127.0.0.1:{port}/help/bot"
    store = launch(port=port, QA_BOT_PUBLIC_URL=base).service.store
    settings = replace(store.bots.get("default").settings, allowed_origins=(site.url, site.foreign_url))
    store.bots.configure("default", settings)
    store.bots.create("repair", replace(settings, title="维修"))
    store.entries.add("repair", Entry("", "运费怎么算", "寄修免运费。"))
    store.bots.create("private")
    return base


@pytest.fixture
def script(base):
    return lambda more="", bot="default": f'<script src="{base}/widget.js" data-bot="{bot}" {more} async></script>'


@pytest.fixture
def visit(page, site):
    def visit(body, head="", headers=None, page=page, url=site.url):
        site.page, site.page_headers = f"<!doctype html><html><head>{head}</head><body>{body}", headers or {}
        page.goto(url)

    return visit


def launcher(page, bot="default"):
    return page.locator(f"qa-bot-widget[data-bot={bot}] button")


def chat(page, bot="default"):
    return page.frame_locator(f"qa-bot-widget[data-bot={bot}] iframe")


def open_and_ask(page, question="运费怎么算", bot="default"):
    """Return the answer's element."""
    launcher(page, bot).click()
    frame = chat(page, bot)
    expect(frame.locator(".greeting")).to_be_visible()
    answer = frame.locator(".answer").nth(frame.locator(".answer").count())
    frame.get_by_role("combobox").fill(question)
    frame.get_by_role("button", name="发送").click()
    expect(answer).to_be_visible()
    return answer


def test_under_a_strict_policy_it_works_and_every_request_stays_under_the_bots_address(page, visit, script, base, site):
    origin = base.removesuffix("/help/bot")
    directives = [f"{kind}-src {origin}" for kind in ("script", "style", "connect", "frame")]
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    visit(script(), headers={"Content-Security-Policy": "; ".join(["default-src 'self'", *directives])})
    open_and_ask(page).get_by_role("button", name="为什么是这个答案").click()

    expect(chat(page).locator(".score")).to_be_visible()
    expect(launcher(page)).to_have_css("width", "56px")
    assert [url for url in requests if not url.startswith((f"{base}/", site.url))] == []
    assert page.problems == []


def test_all_that_it_loads_before_the_breakdown_is_under_20_kb_gzipped(page, visit, script, base):
    urls = set()
    page.on(
        "request", lambda request: request.url.startswith(base) and "/api/" not in request.url and urls.add(request.url)
    )
    visit(script())
    open_and_ask(page)

    sizes = {url: len(gzip.compress(page.request.get(url).body())) for url in sorted(urls)}

    assert f"{base}/static/chat/main.js" in sizes
    assert sum(sizes.values()) < 20_000, sizes


def test_it_works_as_a_third_party_whose_storage_is_blocked(page, visit, script, site):
    page.add_init_script(
        "for (const name of ['localStorage', 'sessionStorage'])"
        " Object.defineProperty(window, name, {get() { throw new DOMException('', 'SecurityError') }})"
    )
    visit(script(), url=site.foreign_url)

    open_and_ask(page)

    assert page.problems == []


def test_styles_leak_neither_way(page, visit, script):
    hostile = (
        "button{width:100%} div{font-size:40px} body *{color:red!important;margin:9px!important;transform:scale(1)}"
    )

    def boxes(style, widget):
        visit(f"<div><button id=own>购买</button></div>{widget}", f"<style>{style}</style>")
        if widget:
            open_and_ask(page)
        return page.locator("#own").bounding_box(), widget and page.locator("iframe").bounding_box()

    own, panel = boxes(hostile, script())

    assert own == boxes(hostile, "")[0]
    assert panel == boxes("", script())[1]


@pytest.mark.parametrize(("attribute", "on_top"), [("", "QA-BOT-WIDGET"), ('data-z-index="50"', "FOOTER")])
def test_it_stands_above_the_page_unless_the_owner_sets_its_z_index(page, visit, script, attribute, on_top):
    visit(f'<footer style="position:fixed;inset:0;z-index:9999"></footer>{script(attribute)}')
    expect(launcher(page)).to_be_visible()

    box = launcher(page).bounding_box()

    assert page.evaluate("({x, y}) => document.elementFromPoint(x + 28, y + 28).tagName", box) == on_top


def test_two_bots_have_their_own_launchers_histories_and_answers(page, visit, script):
    visit(script() + script(bot="repair"))

    open_and_ask(page)
    expect(open_and_ask(page, bot="repair")).to_contain_text("寄修免运费")
    expect(open_and_ask(page)).not_to_contain_text("寄修")
    page.reload()

    for bot, questions in (("default", 2), ("repair", 1)):
        launcher(page, bot).click()
        expect(chat(page, bot).locator(".visitor")).to_have_count(questions)


def test_an_allowed_site_can_call_the_public_api_but_not_the_admin_or_another_bot(page, visit, base):
    visit("")
    call = """url => fetch(url, {method: "POST", headers: {"Content-Type": "application/json"},
        body: JSON.stringify({question: "运费怎么算"})}).then(response => response.json(), () => "blocked")"""

    assert page.evaluate(call, f"{base}/api/v1/bots/repair/ask")["answer"] == "寄修免运费。"
    for path in ("admin/login", "api/v1/bots/repair/faq/entries", "api/v1/bots/private/ask"):
        assert page.evaluate(call, f"{base}/{path}") == "blocked"


@pytest.mark.parametrize("when", ["in the head", "after loading", "twice"])
def test_one_launcher_appears_whenever_the_script_runs(page, visit, script, base, when):
    visit(script() * 2 if when == "twice" else "", script().replace(" async", "") if when == "in the head" else "")
    if when == "after loading":
        page.add_script_tag(url=f"{base}/widget.js")

    open_and_ask(page)

    expect(page.locator("qa-bot-widget")).to_have_count(1)
    assert page.problems == []


def test_on_a_site_that_is_not_allowed_the_console_says_what_to_add_and_framing_fails(page, visit, script, site, base):
    with page.expect_console_message(lambda message: "[qa-bot]" in message.text) as told:
        visit(script(bot="private"))

    assert f"add this address: {site.url}" in told.value.text
    assert f"{base}/admin" in told.value.text
    expect(page.locator("qa-bot-widget")).to_have_count(0)
    with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
        visit(f'<iframe src="{base}/chat/private"></iframe>')


def test_a_misspelt_bot_is_named_in_the_console(page, visit, script):
    with page.expect_console_message(lambda message: 'no bot named "defualt"' in message.text):
        visit(script(bot="defualt"))


def test_attributes_set_the_colour_side_title_language_and_theme(page, visit, script):
    visit(
        script('data-color="#fd0" data-position="left" data-title="Ask us" data-lang="en" data-theme="dark" data-open')
    )

    expect(chat(page).get_by_role("heading", level=1)).to_have_text("Ask us")
    expect(chat(page).locator("html")).to_have_css("color-scheme", "dark")
    expect(chat(page).get_by_role("button", name="Send")).to_have_css("color", "rgb(0, 0, 0)")
    expect(launcher(page)).to_have_css("background-color", "rgb(255, 221, 0)")
    assert launcher(page).bounding_box()["x"] == 20


def test_a_script_can_ask_close_and_open_with_a_draft(page, visit, script):
    visit(script() + script(bot="repair"))

    page.evaluate("qaBot.ask('运费怎么算', {bot: 'repair'})")
    expect(chat(page, "repair").locator(".answer")).to_contain_text("寄修免运费")
    page.evaluate("qaBot.close({bot: 'repair'})")
    expect(launcher(page, "repair")).to_have_attribute("aria-expanded", "false")
    page.evaluate("qaBot.open({bot: 'default', draft: '订单 123'})")
    expect(chat(page).get_by_role("combobox")).to_have_value("订单 123")


def test_the_keyboard_alone_opens_asks_and_closes(page, visit, script):
    visit(script())
    expect(page.get_by_role("button", name="打开对话")).to_be_visible()

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(chat(page).get_by_role("combobox")).to_be_focused()
    page.keyboard.insert_text("运费怎么算")
    page.keyboard.press("Enter")
    expect(chat(page).get_by_role("log").locator(".answer")).to_be_visible()
    page.keyboard.press("Escape")

    expect(page.locator("iframe")).to_be_hidden()
    expect(launcher(page)).to_be_focused()


def test_on_a_phone_it_fills_the_screen_and_can_be_left_even_if_the_chat_fails_to_load(open_page, visit, script):
    page = open_page(viewport={"width": 360, "height": 700}, is_mobile=True, has_touch=True)
    visit(script(), '<meta name="viewport" content="width=device-width">', page=page)
    page.route(lambda url: "embedded" in url, lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        launcher(page).tap()
    launcher(page).tap()

    open_and_ask(page)

    assert page.locator("iframe").bounding_box() == {"x": 0, "y": 0, "width": 360, "height": 700}
    chat(page).get_by_role("button", name="关闭对话").tap()
    expect(launcher(page)).to_be_visible()


def test_the_manuals_snippet_policy_and_script_work(page, visit, base):
    manual = (Path(__file__).parents[2] / "docs/embedding.md").read_text("utf-8")
    snippet, script = re.findall(r"```html\n(.*?)```", manual, re.DOTALL)
    snippet = snippet.replace("https://bot.example.com", base)
    policy = re.search("Content-Security-Policy: (.*)", manual)[1]

    visit(snippet, headers={"Content-Security-Policy": policy.replace("https://bot.example.com", f"{base}/")})
    open_and_ask(page, "如何注册账号")
    visit(script + snippet)

    expect(chat(page).locator(".answer .title").last).to_have_text("运费怎么算？")
    assert page.problems == []
