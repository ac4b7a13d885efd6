from dataclasses import replace

import pytest

from qa_bot.ranking.tuning import Tuning
from qa_bot.store.bot_settings import BotSettings


def test_every_setting_is_stored_and_survives_another_save(admin, service):
    service.store.bots.configure("default", BotSettings(allowed_origins=("https://shop.example",)))
    texts = {"title": "小禾", "greeting": "你好", "fallback": "不会", "contact": "打电话", "color": "#112233"}

    admin.open("settings").press(
        "保存设置",
        **texts,
        profile="paper",
        answer_threshold="0.8",
        suggest_threshold="0",
        synonyms="改签、改期，换车次\r\n\r\nApple Pay 苹果支付",
        antonyms="上架 下架",
        terms="畅行会员\r\n青禾卡、青禾币",
        show_breakdown=None,
        time_zone="Europe/London",
        log_days="0",
    ).press("保存设置")

    synonyms = (("改签", "改期", "换车次"), ("Apple Pay", "苹果支付"))
    assert service.bot("default").settings == BotSettings(
        **texts,
        tuning=Tuning("paper", 0.8, 0, synonyms, (("上架", "下架"),), ("畅行会员", "青禾卡", "青禾币")),
        allowed_origins=("https://shop.example",),
        show_breakdown=False,
        time_zone="Europe/London",
        log_days=0,
    )


@pytest.mark.parametrize(
    ("mistake", "reason"),
    [
        ({"answer_threshold": "七成"}, "0 到 1"),
        ({"answer_threshold": "nan"}, "0 到 1"),
        ({"answer_threshold": "0.3", "suggest_threshold": "0.6"}, "不能高于"),
        ({"synonyms": "改签"}, "只有一个词"),
        ({"antonyms": "上 中 下"}, "不是两个词"),
        ({"time_zone": "北京"}, "Asia/Shanghai"),
        ({"profile": "other"}, "default 或 paper"),
    ],
)
def test_a_refused_setting_keeps_what_was_typed(admin, service, mistake, reason):
    page = admin.open("settings").press("保存设置", greeting="欢迎光临", **mistake)

    assert page.status == 422 and reason in page.texts("[role=alert]")[0]
    assert page.value("greeting") == "欢迎光临"
    assert service.bot("default").settings == BotSettings()


def test_settings_changed_by_someone_else_are_not_overwritten_unknowingly(admin, service):
    page = admin.open("settings")
    service.store.bots.configure("default", replace(BotSettings(), title="同事起的名字"))

    page = page.press("保存设置", title="我起的名字")

    assert page.status == 409 and service.bot("default").settings.title == "同事起的名字"
    page.press("保存设置")
    assert service.bot("default").settings.title == "我起的名字"
