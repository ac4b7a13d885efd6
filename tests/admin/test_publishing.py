"""The embed page, API keys, several bots and the status."""

from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from qa_bot.store.bot_settings import BotSettings


def snippet(page):
    return BeautifulSoup(page.texts("#snippet")[0], "html.parser").script.attrs


def test_a_typed_address_lets_that_site_frame_the_chat_until_it_is_removed(admin, client):
    page = admin.open("embed").press("添加", address=" Shop.Example/help?x=1 ")

    assert "https://shop.example" in client.get("/chat/default").headers["Content-Security-Policy"]
    page.press("移除")
    assert "shop.example" not in client.get("/chat/default").headers["Content-Security-Policy"]


@pytest.mark.parametrize("address", ["*", "shop.example; script-src *", "javascript://x"])
def test_what_is_no_address_is_refused(admin, service, address):
    page = admin.open("embed").press("添加", address=address)

    assert page.status == 422 and page.value("address") == address
    assert service.bot("default").settings.allowed_origins == ()


def test_the_line_to_paste_holds_only_what_the_owner_changed(admin):
    plain = {"src": "http://localhost/widget.js", "data-bot": "default", "async": ""}

    assert snippet(admin.open("embed")) == plain
    assert snippet(admin.open('embed?theme=auto&title=问"我"<吧>')) == plain | {"data-title": '问"我"<吧>'}


def test_a_key_is_shown_once_and_works_until_it_is_revoked(admin, service):
    [key] = admin.open("keys").press("创建密钥", label="订单系统").texts("#new-key")

    page = admin.open("keys")

    assert "订单系统" in page.text and key not in page.response.text
    assert service.store.keys.accepts("default", key)
    page.press("吊销")
    assert not service.store.keys.accepts("default", key)


def test_a_new_bot_has_a_faq_of_its_own(admin, service, fill):
    fill(("几点开门", "九点"))

    page = admin.open("/admin/bots").press("新建", title="售后助手", name="After-Sales")
    page.follow("没有现成的文件").press("保存", question="怎么维修", answer="寄回")

    assert admin.open("/admin/bots/after-sales/entries").texts(".title-link") == ["怎么维修"]
    assert admin.open("entries").texts(".title-link") == ["几点开门"]


def test_the_admin_reopens_at_the_last_bot_visited(admin, service):
    service.store.bots.create("sales", BotSettings(title="售前助手"))

    admin.open().follow("售前助手")

    assert admin.open("/admin").path == "/admin/bots/sales/"


@pytest.mark.parametrize("name", ["default", "售后", "a/b"])
def test_a_name_that_is_taken_or_unfit_for_an_address_is_refused(admin, service, name):
    page = admin.open("/admin/bots").press("新建", title="售后助手", name=name)

    assert "标识" in page.texts("[role=alert]")[0] and page.value("title") == "售后助手"
    assert len(service.store.bots.all()) == 1


def test_a_bot_is_deleted_only_when_its_name_is_typed(admin, service):
    service.store.bots.create("sales")
    page = admin.open("/admin/bots")

    assert page.press("永久删除", confirmation="").status == 422
    assert page.press("永久删除", confirmation="sales").texts("main h2") == ["智能客服", "新建机器人"]
    assert admin.open("/admin/bots/sales/").status == 404


def test_the_status_names_the_language_data(admin):
    assert "未提供，不同的义原按固定距离计算" in admin.open("/admin/system").text


class TestWithRedis:
    @pytest.fixture
    def settings(self, settings, redis_server):
        return replace(settings, redis_url=redis_server.url)

    def test_the_status_counts_look_ups_and_says_when_redis_is_away(self, admin, service, redis_server):
        service.similarity.word("苹果", "香蕉")

        assert "命中 0 次，未命中 2 次" in admin.open("/admin/system").text
        redis_server.stop()
        assert "连接不上" in admin.open("/admin/system").text
