import pytest

from qa_bot.store.masking import mask


@pytest.mark.parametrize(
    "number",
    [
        "13800138000",
        "138 0013 8000",
        "138-0013-8000",
        "138－0013－8000",
        "138.0013.8000",
        "138，0013，8000",
        "１３８００１３８０００",
        "１３８\u3000００１３\u3000８０００",
        "1 3 8 0 0 1 3 8 0 0 0",
        "138\u200b0013\u200b8000",
        "138\n0013\n8000",
        "+86 138 0013 8000",
        "幺三八零零幺三八零零零",
        "010-62345678",
        "6234 5678",
        "11010519491231002X",
        "110105 19491231 002ｘ",
        "6222 0212 3456 7890 123",
        "6222—0212—3456—7890",
    ],
)
def test_a_number_is_masked_however_it_is_typed(number):
    assert mask(f"我的是{number}，帮我查下") == "我的是[号码]，帮我查下"


@pytest.mark.parametrize(
    "address", ["li.lei+x@example.com", "ＬＩ＠ｅｘａｍｐｌｅ．ｃｎ", "13800138000@example.com.cn", "li @ example。com"]
)
def test_an_address_is_masked(address):
    assert mask(f"发到{address}可以吗") == "发到[邮箱]可以吗"


@pytest.mark.parametrize("text", ["2024-01-15 13800138000", "13800138000元旦停机了", "13800138000 100元"])
def test_a_date_or_an_amount_beside_a_number_does_not_save_it(text):
    assert "0013" not in mask(text)


@pytest.mark.parametrize(
    "text",
    [
        "12306打不开",
        "3.8版怎么升级？",
        "2024-01-15的票",
        "2023-2024学年",
        "贷款1000000元",
        "1000-2000元的手机",
        "@客服 在吗",
    ],
)
def test_what_identifies_nobody_stays(text):
    assert mask(text) == text
