from dataclasses import replace

import pytest

from qa_bot.ranking.tuning import Tuning
from qa_bot.store.bot_settings import BotSettings, origin_of
from qa_bot.store.errors import ConflictError, InvalidError, NotFoundError


def test_settings_come_back_as_saved_and_a_stale_form_is_refused(store):
    tuning = Tuning("paper", 0.8, 0.5, (("退款", "退钱"),), (("开", "关"),), ("青禾卡",))
    settings = BotSettings("小青", tuning=tuning, allowed_origins=("https://shop.cn",), time_zone="UTC", log_days=7)
    opened = store.bots.get("default")

    store.bots.configure("default", settings, opened.revision)
    with pytest.raises(ConflictError):
        store.bots.configure("default", replace(opened.settings, title="别人的"), opened.revision)

    assert store.bots.get("default").settings == settings


@pytest.mark.parametrize(
    "fields",
    [
        {"title": " "},
        {"greeting": "\ud800"},
        {"color": "red;}"},
        {"log_days": -1},
        {"time_zone": "../etc"},
        {"time_zone": "Asia"},
        {"tuning": Tuning(answer_threshold=float("nan"))},
        {"tuning": Tuning(answer_threshold=0.3, suggest_threshold=0.6)},
        {"allowed_origins": ("*",)},
        {"allowed_origins": ("https://a.cn; script-src *",)},
    ],
)
def test_bad_settings_are_refused(fields):
    with pytest.raises(InvalidError):
        BotSettings(**fields)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" Shop.CN/help?x=1 ", "https://shop.cn"),
        ("https://shop.cn:443/", "https://shop.cn"),
        ("http://localhost:3000", "http://localhost:3000"),
        ("http://[::1]:8080/", "http://[::1]:8080"),
        ("例子.中国", "https://xn--fsqu00a.xn--fiqs8s"),
    ],
)
def test_a_site_address_becomes_the_origin_that_a_browser_sends(typed, origin):
    assert origin_of(typed) == origin


def test_a_name_must_be_plain_and_free(store):
    for name in ["", "Sales", "a/b", "售后", "a\n", "x" * 41, "default\0"]:
        with pytest.raises(InvalidError):
            store.bots.create(name)
        for look_up in (store.bots.get, store.bots.stamp):
            with pytest.raises(NotFoundError):
                look_up(name)
    with pytest.raises(ConflictError):
        store.bots.create("default")


def test_a_deleted_bot_leaves_nothing_to_its_namesake(store, add):
    store.bots.create("sales")
    add("怎么退款", bot="sales")
    key = store.keys.create("sales", "CI")

    store.bots.delete("sales")
    store.bots.create("sales")

    assert (store.entries.count("sales"), store.history.versions("sales").total) == (0, 0)
    assert not store.keys.accepts("sales", key)
    with pytest.raises(InvalidError):
        store.bots.delete("default")
