"""The chat page in Chromium, on the sample FAQ and on bots made for one test."""

import re
from dataclasses import replace
from itertools import count

import pytest

from qa_bot.faq import Entry
from qa_bot.ranking.scoring import PART_LABELS
from qa_bot.resources import resource

expect = pytest.importorskip("playwright.sync_api").expect

PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
STORY = "我上个星期在你们家买了一件羽绒服，收到以后发现尺码不太合适，想问一下退货的运费由谁承担"
names = (f"bot{number}" for number in count())


@pytest.fixture(scope="module")
def server(browser, launch):
    return launch()


@pytest.fixture
def chat(server, page):
    page.goto(server.url)
    return page


@pytest.fixture
def open_bot(server, page):
    """Make a bot with these entries and settings, open its page, and return its name."""

    def open_bot(*entries, **settings):
        store, name = server.service.store, next(names)
        store.bots.create(name, replace(store.bots.get("default").settings, **settings))
        for entry in entries:
            store.entries.add(name, entry)
        page.goto(f"{server.url}/chat/{name}")
        return name

    return open_bot


def say(page, text):
    """Send a message, and return the reply's element."""
    messages = page.locator(".message:not(.waiting)")
    reply = messages.nth(messages.count() + 1)
    page.get_by_role("combobox").fill(text)
    page.keyboard.press("Enter")
    expect(reply).to_be_attached()
    return reply


def click_for_feedback(page, button):
    with page.expect_response("**/feedback") as sent:
        button.click()
    assert sent.value.status == 204
    return sent.value.request.post_data_json


def test_a_question_gets_its_answer_with_related_questions_and_a_vote(chat):
    answer = say(chat, "退款多久到账")

    expect(answer.get_by_role("listitem").first).to_contain_text("即时到账")
    assert click_for_feedback(chat, answer.get_by_role("button", name="有用"))["kind"] == "helpful"
    answer.get_by_role("button", name="退款后优惠券会退回吗").click()
    expect(chat.locator(".answer .title").last).to_have_text("退款后优惠券会退回吗？")
    assert chat.problems == []


def test_the_greeting_offers_entries_to_ask(chat):
    option = chat.locator(".greeting").get_by_role("button").first
    option.click()

    expect(chat.locator(".answer .title")).to_have_text(option.inner_text())


def test_the_breakdown_pictures_the_numbers_of_the_reply_and_loads_only_when_opened(chat):
    with chat.expect_response("**/ask") as asked:
        answer = say(chat, "退款多久到账")
    first, second, _ = asked.value.json()["candidates"]
    facts = first["breakdown"]
    assert not chat.evaluate("performance.getEntriesByType('resource').some(({name}) => name.includes('breakdown'))")

    answer.get_by_role("button", name="为什么是这个答案").click()

    panel = chat.get_by_role("complementary")
    expect(panel.locator(".total .points")).to_have_text(f"{facts['score']:.2f}")
    expect(panel.locator(".no-match .points")).to_have_text(f"{facts['no_match_score']:.2f}")
    expect(panel.locator(".part .bar")).to_have_count(sum(abs(part["points"]) >= 0.005 for part in facts["parts"]))
    expect(panel.locator(".link")).to_have_count(len(facts["pairs"]))
    expect(panel.locator(".pairs tbody b")).to_have_text([f"{pair['score']:.2f}" for pair in facts["pairs"]])
    expect(panel.locator("figure").first.locator(".word")).to_have_text([w["word"] for w in facts["words"]["question"]])
    expect(panel).to_contain_text(f"论文公式得分 {facts['paper_score']:.2f}")
    panel.locator(".candidate").nth(1).click()
    expect(panel.locator(".total .points")).to_have_text(f"{second['breakdown']['score']:.2f}".replace("-", "−"))
    chat.keyboard.press("Escape")
    expect(panel).to_be_hidden()
    expect(answer.get_by_role("button", name="为什么是这个答案")).to_be_focused()
    assert chat.problems == []


def test_a_conflict_gives_choices_and_is_named_and_a_choice_gives_its_answer(page, open_bot):
    open_bot(Entry("", "我想开通自动续费", "在会员页开通。"), Entry("", "怎么开发票", "在订单页申请。"))
    choices = say(page, "我不想开通自动续费")

    expect(choices).to_contain_text("您是不是想问")
    choices.get_by_role("button", name="为什么").click()
    expect(page.locator(".conflict")).to_contain_text("一句肯定、一句否定")
    feedback = click_for_feedback(page, choices.get_by_role("button", name="我想开通自动续费"))
    assert (feedback["kind"], feedback["entry_id"]) == ("chose", "1")
    expect(page.locator(".answer")).to_contain_text("在会员页开通。")


def test_a_choice_that_was_taken_down_meanwhile_is_not_shown(page, server, open_bot):
    bot = open_bot(Entry("", "我想开通自动续费", "在会员页开通。"))
    choices = say(page, "我不想开通自动续费")
    server.service.store.entries.delete(bot, ["1"])

    choices.get_by_role("button", name="我想开通自动续费").click()

    expect(page.locator(".failure")).to_contain_text("已经下线")


def test_a_person_is_offered_on_request_and_after_two_misses_in_a_row(page, open_bot):
    open_bot(Entry("", "我想开通自动续费", "在会员页开通。"), contact="请拨打 **400-000-0000**")
    handoff = page.get_by_role("button", name="转人工")

    expect(say(page, "你好")).to_contain_text("请直接说出您的问题")
    for question in ("qwxz", "我想开通自动续费", "qwxz"):
        say(page, question)
    expect(handoff).to_have_count(0)
    choices = say(page, "我不想开通自动续费")
    assert click_for_feedback(page, choices.get_by_role("button", name="都不是"))["kind"] == "none_of_these"
    assert click_for_feedback(page, handoff)["kind"] == "handoff"
    expect(page.locator(".contact strong")).to_have_text("400-000-0000")
    expect(say(page, "我要转人工")).to_contain_text("400-000-0000")


def test_without_contact_details_the_faqs_own_entry_stands_in(chat):
    say(chat, "qwxz"), say(chat, "qwxz")

    chat.get_by_role("button", name="转人工").click()

    expect(chat.locator(".answer .title")).to_have_text("如何联系人工客服？")


def test_completions_follow_pinyin_and_are_chosen_by_keyboard_or_pointer(chat):
    box = chat.get_by_role("combobox")
    box.fill("tuikuanduo")
    expect(chat.get_by_role("option").first).to_have_text("退款多久能到账？")
    box.press("ArrowDown")
    expect(box).to_have_attribute("aria-activedescendant", chat.get_by_role("option").first.get_attribute("id"))
    box.press("Enter")
    expect(chat.locator(".answer .title")).to_have_text("退款多久能到账？")

    box.fill("rhzczh")
    chat.get_by_role("option", name="如何注册账号").click()
    expect(chat.locator(".answer .title").last).to_have_text("如何注册账号？")


@pytest.mark.parametrize("composing", [{"isComposing": True}, {"isComposing": False, "keyCode": 229}])
def test_the_enter_that_ends_a_composition_sends_nothing(chat, composing):
    box = chat.get_by_role("combobox")
    box.fill("tuihuo")

    box.dispatch_event("keydown", {"key": "Enter", **composing})

    expect(box).to_have_value("tuihuo")
    expect(chat.locator(".visitor")).to_have_count(0)
    box.press("Enter")
    expect(chat.locator(".visitor")).to_have_count(1)


def test_a_question_over_the_limit_stays_in_the_box_with_the_limit_stated(chat):
    chat.get_by_role("combobox").fill("长" * 501)
    chat.keyboard.press("Enter")

    expect(chat.get_by_role("alert")).to_contain_text("500")
    expect(chat.get_by_role("combobox")).to_have_value("长" * 501)


def test_the_history_survives_a_reload_until_it_is_cleared(chat):
    say(chat, "退款多久到账").get_by_role("button", name="没用").click()

    chat.reload()

    expect(chat.get_by_role("button", name="没用")).to_have_attribute("aria-pressed", "true")
    chat.get_by_role("button", name="为什么是这个答案").click()
    expect(chat.locator(".score")).to_be_visible()
    chat.get_by_role("button", name="清空对话").click()
    chat.reload()
    expect(chat.locator(".message")).to_have_class(["message greeting"])


def test_a_question_that_the_network_lost_is_sent_again_with_one_click(chat):
    expect(chat.locator(".greeting")).to_be_visible()
    chat.context.set_offline(True)
    failure = say(chat, "退款多久到账")
    chat.context.set_offline(False)

    failure.get_by_role("button", name="重试").click()

    expect(chat.locator(".message")).to_have_class(["message greeting", "message visitor", "message answer"])


def test_text_stays_text_wherever_it_is_shown(page, open_bot):
    markup = "</script><img src=x onerror=alert(1)>"
    open_bot(Entry("", f"{markup}怎么办", f"{markup}[点我](javascript:alert(1))"), title=markup, greeting=markup)

    say(page, f"{markup}怎么办").get_by_role("button", name="为什么").click()

    expect(page.locator(".score")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_have_text(markup)
    expect(page.locator("img, .rich a")).to_have_count(0)
    assert page.problems == []


def test_with_the_breakdown_off_there_is_no_way_to_it(page, open_bot):
    open_bot(Entry("", "怎么开发票", "在订单页申请。"), show_breakdown=False)

    expect(say(page, "怎么开发票").get_by_role("button")).to_have_text(["有用", "没用"])


def test_the_interface_can_be_english_and_follows_a_dark_system(server, open_page):
    page = open_page(color_scheme="dark")
    page.goto(f"{server.url}/?lang=en")

    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(page.locator(".greeting")).to_contain_text("How can I help?")
    say(page, "退款多久到账").get_by_role("button", name="Why this answer?").click()
    expect(page.locator(".score")).to_contain_text("No entry fits")
    expect(page.locator(".score")).not_to_contain_text(re.compile("[一-鿿]"))
    page.goto(f"{server.url}/?theme=light")
    expect(page.locator("html")).to_have_css("color-scheme", "light")


@pytest.mark.parametrize("question", [STORY, (STORY * 12)[:500], "refund" * 80], ids=["story", "longest", "one word"])
def test_on_a_phone_nothing_is_wider_than_the_screen(server, open_page, question):
    page = open_page(**PHONE)
    page.goto(server.url)
    fits = "node => node.scrollWidth <= node.clientWidth"

    reply = say(page, f"退款{question}"[:500])
    assert page.locator("#log").evaluate(fits)
    reply.get_by_role("button", name="为什么").click()

    expect(page.locator(".score")).to_be_visible()
    expect(page.get_by_role("combobox")).to_be_hidden()
    assert page.locator("#pictures").evaluate(fits)
    assert page.problems == []


def test_the_breakdown_says_in_plain_words_what_matched_and_in_which_sense(page, open_bot):
    open_bot(Entry("", "我如何修改密码", "在设置里修改。"), Entry("", "运费是多少", "十元。"))

    say(page, "我怎么更改密码").locator(".explain").click()
    page.get_by_text("这些词在句子里是什么意思").click()

    expect(page.locator(".gist")).to_contain_text(re.compile("都提到“密码”。.*“更改”和“修改”"))
    expect(page.locator(".senses dt:text-is('更改') + dd")).to_contain_text("改", use_inner_text=True)


def test_every_part_of_a_score_has_an_english_label():
    script = (resource("templates") / "static/chat/breakdown/text.js").read_text("utf-8")
    labels = script.partition("const PARTS_IN_ENGLISH = {")[2].partition("}")[0]

    assert set(re.findall(r"(\w+): \"", labels)) == set(PART_LABELS)


def test_nothing_can_be_typed_and_lost_before_the_script_has_come(server, page):
    page.route("**/main.js", lambda route: route.abort())

    page.goto(server.url)

    expect(page.get_by_role("combobox")).to_be_disabled()
