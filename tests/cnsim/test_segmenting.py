import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cnsim.text import Segmenter, normalise


def words(text, terms=()):
    return [token.word for token in Segmenter(terms).cut(normalise(text))]


def numbers(text):
    return [word for word, tag in Segmenter().cut(normalise(text)) if tag == "m"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3.8版", "3.8"),
        ("3.10版", "3.10"),
        ("5.0版", "5"),
        ("编号00420", "00420"),
        ("１,２００.００元", "1200"),
        ("1万", "10000"),
        ("1.5万", "15000"),
        ("3万5千", "35000"),
        ("5千克", "5"),
        ("10kg", "10"),
        ("三年", "3"),
        ("两个", "2"),
        ("半年", "0.5"),
        ("第三", "3"),
        ("十分钟", "10"),
        ("一百二十", "120"),
        ("一百二", "120"),
        ("一百零八", "108"),
        ("一万五", "15000"),
        ("一万零五", "10005"),
        ("三千五百万", "35000000"),
        ("一亿二千万", "120000000"),
        ("二零二四年", "2024"),
        ("三点五公斤", "3.5"),
        ("百分之五", "5"),
        ("满一百减二十", "100 20"),
        ("三点五十", "3 50"),
        ("两岁半", "2 0.5"),
        ("twelve months", "12"),
    ],
)
def test_a_number_is_one_token_in_digits(text, expected):
    assert numbers(text) == expected.split()


@pytest.mark.parametrize(
    "word",
    ["一下", "一起", "一般", "万一", "十分", "张三", "三星", "千万别", "一次性", "三里屯", "第三方", "周一", "五一"],
)
def test_a_numeral_inside_a_word_is_left_there(word):
    assert words(word) == [word]


def test_a_numeral_that_ends_a_word_does_not_count_what_follows():
    assert words("统一个人") == ["统一", "个人"]


@pytest.mark.parametrize("word", ["iphone15", "don't", "e-mail", "c++", "5g", "ios17.1", "café"])
def test_a_latin_word_is_whole(word):
    assert Segmenter().cut(f"我的{word}呢")[2] == (word, "eng")


def test_punctuation_is_kept_and_spaces_are_not():
    assert Segmenter().cut("ok, 好?") == [("ok", "eng"), (",", "w"), ("好", "a"), ("?", "w")]


def test_modern_words_are_whole_and_negators_stay_visible():
    assert words("微信怎么解绑") == ["微信", "怎么", "解绑"]
    assert words("没收到验证码") == ["没", "收到", "验证码"]


def test_a_wrong_tag_of_jiebas_is_corrected():
    assert Segmenter().cut("银行卡") == [("银行卡", "n")]


def test_a_listed_word_may_start_with_latin_letters():
    assert words("SIM卡和B超") == ["sim卡", "和", "b超"]


def test_an_owners_longest_term_is_never_split_and_other_segmenters_do_not_see_it():
    assert words("青禾七天宝怎么买", ["青禾七天宝", "青禾"]) == ["青禾七天宝", "怎么", "买"]
    assert "青禾七天宝" not in words("青禾七天宝怎么买")


def test_a_term_may_hold_spaces_and_digits():
    assert words("Mate 60 Pro多少钱", ["mate 60 pro"])[0] == "mate 60 pro"


def test_a_term_is_not_cut_out_of_other_words():
    assert words("product", ["pro"]) == ["product"]
    assert words("打开通知", ["开通"]) == ["打开", "通知"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("零一两三十百千万亿点半第分之个年0159., ak-'", max_size=14))
def test_any_jumble_of_numerals_gives_numbers_in_plain_digits(text):
    for word, tag in Segmenter().cut(normalise(text)):
        assert word.strip()
        assert tag != "m" or word.replace(".", "").isdecimal()
