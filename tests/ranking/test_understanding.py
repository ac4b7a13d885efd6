"""What visitors type, and which entry they get."""

from dataclasses import replace
from itertools import product

import pytest

from qa_bot.faq import Entry

OTHERS = ["如何修改收货地址", "运费怎么计算", "发票怎么开", "包裹多久能送到"]


def first(reply):
    return reply.candidates[0].entry.question


def conflicts(reply):
    return [conflict["kind"] for conflict in reply.candidates[0].breakdown["conflicts"]]


@pytest.mark.parametrize(
    "message",
    [
        "发票要怎么开啊",
        "发票 申请",
        "發票怎麼開",
        "发漂怎么开",
        "fapiao怎么开",
        "zenme kai fapiao",
        "how to 开发票",
        "上周在你们家给办公室买了两箱打印纸，财务今天催我报销，请问发票要怎么开",
    ],
)
def test_a_question_is_found_however_it_is_typed(shop, message):
    assert first(shop.ask(message)) == first(shop.ask("如何开发票"))


def test_a_typo_is_shown_as_typed_and_matched_by_sound(bot):
    why = bot(*OTHERS).ask("发漂怎么开").candidates[0].breakdown

    assert why["words"]["question"][0]["word"] == "发漂"
    assert why["pairs"][0] | {"decided_by": "sound", "score": 1} == why["pairs"][0]


def test_an_english_word_is_read_as_the_faqs_own(bot):
    reply = bot(*OTHERS, "如何修改登录密码").ask("如何修改password")

    assert (reply.status, first(reply)) == ("answer", "如何修改登录密码")


def test_english_words_are_not_read_as_pinyin(bot):
    ranker = bot("嫦娥的故事", "How do I change my password?", "Where is my parcel?")

    why = ranker.ask("change password").candidates[0].breakdown

    assert [word["word"] for word in why["words"]["question"]] == ["change", "password"]
    assert "sound" not in [pair["decided_by"] for pair in why["pairs"]]


def test_what_only_an_answer_says_is_found(bot):
    ranker = bot(*OTHERS, ("门店有哪些设施", "门店设有母婴室、充电宝租借点和免费停车场。"))

    assert first(ranker.ask("有母婴室吗")) == "门店有哪些设施"


def test_every_stored_wording_finds_its_own_entry(bot):
    things = ["订单", "发票", "密码", "头像", "昵称", "手机号", "邮箱", "银行卡", "优惠券", "地址"]
    verbs = ["修改", "删除", "查看", "添加", "导出", "恢复", "隐藏", "分享", "验证", "转让"]
    places = ["网页", "门店", "小程序", "电话里", "海外"]
    questions = [f"在{place}如何{verb}{thing}" for place, verb, thing in product(places, verbs, things)]
    asks = product(["怎么", "哪里", "能不能", "我想", "帮我"], ["改", "换", "变更"], ["收货地址", "送货的地方"])
    ranker = bot(*questions[:499], Entry("own", "如何修改收货地址", "在订单页修改。", tuple(map("".join, asks))))

    for entry in ranker.index.entries:
        for wording in entry.wordings:
            reply = ranker.ask(wording, top=1, explain=False)
            assert (reply.status, first(reply), round(reply.confidence, 6)) == ("answer", entry.question, 1)


def test_a_stored_wording_with_other_punctuation_wins_among_look_alikes(bot):
    reply = bot("怎么退货？", "怎么退货呢", "要怎么退货", "该怎么退货").ask("怎么退货")

    assert (reply.status, first(reply)) == ("answer", "怎么退货？")
    assert reply.confidence > 0.95


@pytest.mark.parametrize("noise", ["嘿嘿嘿", "qwxz", "？？？", "😀😀"])
def test_noise_matches_nothing(bot, shop, noise):
    assert bot(*OTHERS).ask(noise).status == shop.ask(noise).status == "none"


@pytest.mark.parametrize(
    ("stored", "asked", "kind"),
    [
        ("我想开通自动续费", "我不想开通自动续费", "negation"),
        ("怎么开通短信提醒", "怎么关闭短信提醒", "opposite"),
        ("3.2版怎么升级", "5.0版怎么升级", "number"),
        ("从北京寄到上海要几天", "从上海寄到北京要几天", "role"),
        ("可以用微信付款吗", "可以用支付宝付款吗", "name"),
    ],
)
def test_a_conflict_is_named_and_stops_a_sure_answer_at_any_threshold(bot, stored, asked, kind):
    reply = bot(stored, answer_threshold=0.0, suggest_threshold=0.0).ask(asked)

    assert (reply.status, conflicts(reply)) == ("suggest", [kind])


@pytest.mark.parametrize(
    ("stored", "asked"),
    [
        ("定制商品可以退吗", "定制商品不能退吗"),
        ("保修期是三年吗", "保修期是3年吗"),
        ("张三是我的老师", "我是张三的学生"),
    ],
)
def test_a_rewording_is_no_conflict(bot, stored, asked):
    reply = bot(stored, *OTHERS).ask(asked)

    assert (reply.status, first(reply), conflicts(reply)) == ("answer", stored, [])


def test_the_entry_with_the_same_number_answers(bot):
    ranker = bot("3.2版怎么升级", "3.8版怎么升级")

    assert (ranker.ask("3.8版如何升级").status, first(ranker.ask("3.8版如何升级"))) == ("answer", "3.8版怎么升级")
    assert ranker.ask("5.0版怎么升级").status != "answer"


def test_a_name_that_an_entrys_wordings_vary_is_no_conflict(bot):
    weather = Entry("1", "北京明天天气怎么样", "请看天气页。", ("上海明天天气怎么样", "广州明天会下雨吗"))

    assert bot(weather, *OTHERS).ask("深圳明天天气怎么样").status == "answer"


@pytest.mark.parametrize("asked", ["停车规则", "我有2只猫"])
def test_one_shared_word_or_digit_is_not_enough(bot, asked):
    assert bot(("会员等级规则", "1. 消费 2. 签到")).ask(asked).status != "answer"


def test_an_answers_text_is_not_an_exact_match(bot):
    (candidate,) = bot(("周末营业吗", "全年无休")).ask("全年无休").candidates

    assert not candidate.breakdown["exact"]
    assert candidate.confidence < 0.95


@pytest.mark.parametrize("profile", ["default", "paper"])
def test_a_counter_example_turns_away_questions_like_it_and_no_others(bot, profile):
    entry = Entry("1", "如何申请退款", "在订单页申请。")
    before = bot(entry, *OTHERS, profile=profile)
    after = bot(replace(entry, counter_examples=("如何申请退押金",)), *OTHERS, profile=profile)

    for asked in ("如何申请退押金", "怎么申请退押金呢"):
        assert first(before.ask(asked)) == entry.question
        assert first(after.ask(asked)) != entry.question
    assert after.ask("怎么申请退款").status == "answer"


def test_the_owners_synonyms_count_as_one_word(bot):
    entries = [*OTHERS, "青豆怎么兑换", "礼品卡怎么兑换"]
    reply = bot(*entries, synonyms=(("青豆", "绿点"), ("小绿", "绿点"))).ask("请问小绿怎么兑换")

    assert bot(*entries).ask("请问小绿怎么兑换").status != "answer"
    assert (reply.status, first(reply)) == ("answer", "青豆怎么兑换")
    assert "synonym" in [pair["decided_by"] for pair in reply.candidates[0].breakdown["pairs"]]


def test_the_owners_terms_stay_whole(bot):
    def words(**tuning):
        why = bot("不止于书卡怎么激活", **tuning).ask("如何激活不止于书卡").candidates[0].breakdown
        return [word["word"] for word in why["words"]["question"]]

    assert "不止于书卡" not in words()
    assert "不止于书卡" in words(terms=("不止于書卡",))


def test_the_owners_antonyms_are_conflicts(bot):
    assert conflicts(bot("怎么点亮徽章").ask("怎么收纳徽章")) == []
    assert conflicts(bot("怎么点亮徽章", antonyms=(("点亮", "收纳"),)).ask("怎么收纳徽章")) == ["opposite"]
