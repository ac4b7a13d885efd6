import random
import zipfile
from itertools import pairwise

import numpy as np
import pytest

from cnsim import CnsimError
from cnsim.lexicon import Lexicon
from cnsim.text import normalise
from cnsim.words.methods import METHODS
from cnsim.words.scores import score_pairs, score_texts, score_words
from cnsim.words.senses import choose_senses, in_context
from tests.cnsim.plain_measures import PlainCilin, PlainHowNet

MIXED = ["打", "好", "坏", "退款", "退钱", "的", "微信", "qwxz", "不等", "中国", "日本", "好", "", "\ud800", "龘" * 200]


def score(lexicon, a, b, method="default"):
    return score_texts(lexicon, [(a, b)]).by(method).item()


def dictionary(wheel, name):
    with zipfile.ZipFile(wheel) as archive:
        return archive.read(f"similarities/data/{name}.txt").decode()


def sample(words, meanings):
    """Return random words, neighbours in meaning and the words with most meanings, all spelt as they are looked up."""
    words = sorted((word for word in words if not word.isascii()), key=meanings.get)
    start = random.Random(0).randrange(len(words) - 30)
    chosen = [*random.Random(1).sample(words, 60), *words[start : start + 30], *words[-10:]]
    chosen += sorted(words, key=lambda word: len(meanings[word]))[-8:]
    return [word for word in chosen if normalise(word) == word]


@pytest.mark.parametrize(
    ("name", "method", "rows"),
    [("hownet-liu-li", "hownet", 11), ("cilin-tian-zhao", "cilin", 14), ("hownet-pan-table2", "hownet-pan", 18)],
)
def test_every_published_value_is_reproduced_to_its_last_digit(full_lexicon, shared, name, method, rows):
    lines = (shared / "word-similarity/published-values.tsv").read_text("utf-8").splitlines()
    published = {(a, b): value for kind, a, b, value in map(str.split, lines) if kind == name}

    ours = {pair: f"{score(full_lexicon, *pair, method):.{len(value) - 2}f}" for pair, value in published.items()}

    assert len(published) == rows
    assert ours == published


@pytest.mark.parametrize("with_hierarchy", [False, True])
def test_hownet_agrees_with_a_plain_implementation(request, wheel, with_hierarchy):
    if with_hierarchy:
        lexicon, folder = request.getfixturevalue("full_lexicon"), request.getfixturevalue("shared") / "lexicons"
        plain = PlainHowNet(*((folder / name).read_text("utf-8") for name in ("glossary.dat.utf8", "WHOLE.DAT.utf8")))
    else:
        lexicon, plain = request.getfixturevalue("lexicon"), PlainHowNet(dictionary(wheel, "hownet"))
    words = [*sample(plain.senses, plain.senses), "不等", "不管", "中国", "日本", "北京", "的", "了", "但是", "微信"]

    ours = score_words(lexicon, lexicon.look_up(words), lexicon.look_up(words)).hownet

    np.testing.assert_allclose(ours, [[plain.words(a, b) for b in words] for a in words], atol=1e-12)


def test_cilin_agrees_with_a_plain_implementation(lexicon, wheel):
    plain = PlainCilin(dictionary(wheel, "cilin"))
    doubled = [word for word, lines in plain.lines.items() if lines[0][0][:3] == (ord("G"), ord("a"), 5)]
    words = [*sample(plain.lines, plain.lines), *doubled[:60], "微信"]

    ours = score_words(lexicon, lexicon.look_up(words), lexicon.look_up(words)).cilin

    np.testing.assert_allclose(ours, [[plain.words(a, b) for b in words] for a in words], atol=1e-12)


@pytest.mark.parametrize("method", METHODS)
def test_a_grid_and_a_list_of_pairs_give_the_same_symmetric_scores_from_0_to_1(lexicon, method):
    words = lexicon.look_up(MIXED)
    rows, columns = np.indices((len(words), len(words))).reshape(2, -1)

    grid = score_words(lexicon, words, words).by(method)

    np.testing.assert_allclose(score_pairs(lexicon, words, rows, columns).by(method), grid.ravel(), atol=1e-6)
    np.testing.assert_allclose(grid, grid.T, atol=1e-6)
    assert ((grid >= 0) & (grid <= 1)).all()
    assert method == "hownet-pan" or grid.diagonal() == pytest.approx(1)


@pytest.mark.parametrize("method", METHODS)
def test_no_words_give_no_scores(lexicon, method):
    assert score_words(lexicon, lexicon.look_up([]), lexicon.look_up(["好"])).by(method).shape == (0, 1)
    assert score_words(lexicon, lexicon.look_up(["好"]), lexicon.look_up([])).by(method).shape == (1, 0)
    assert score_texts(lexicon, []).by(method).shape == (0,)


def test_a_batch_larger_than_every_chunk_and_cache_matches_single_pairs(lexicon):
    words = random.Random(0).sample(lexicon.tables.words, 20_000)
    pairs = list(pairwise(words))

    batch = score_texts(lexicon, pairs).paper

    assert batch[::500] == pytest.approx([score(lexicon, *pair, "paper") for pair in pairs[::500]], abs=1e-6)


@pytest.mark.parametrize(
    ("a", "b", "value"), [("好", "坏", 0.6053), ("思考", "思想", 0.5370), ("苹果", "香蕉", 0.6773)]
)
def test_wang_and_he_average_the_dictionaries_and_add_a_term_for_antonyms(full_lexicon, a, b, value):
    assert score(full_lexicon, a, b, "wang-he") == pytest.approx(value, abs=5e-5)


def test_two_layers_are_averaged_and_one_that_lacks_a_word_is_left_out(lexicon):
    scores = score_texts(lexicon, [("医生", "病人"), ("网站", "软件")])

    assert scores.two_layer[0] == pytest.approx((scores.topic[0] + scores.hownet[0]) / 2)
    assert scores.paper[0] == pytest.approx((scores.topic[0] + scores.wang_he[0]) / 2)
    assert np.isnan(scores.hownet[1])
    assert scores.two_layer[1] == scores.topic[1] > 0


def test_by_default_synonyms_score_above_antonyms(lexicon):
    synonyms = [("起源", "来源"), ("亲信", "心腹"), ("尽力", "尽量"), ("退款", "退钱"), ("美丽", "漂亮")]
    antonyms = [("好", "坏"), ("美丽", "丑陋"), ("开通", "关闭"), ("绑定", "解绑"), ("转入", "转出")]

    assert score_texts(lexicon, synonyms).default.min() > score_texts(lexicon, antonyms).default.max()


def test_two_rare_words_do_not_share_their_topics_just_by_being_rare(lexicon):
    words = random.Random(0).sample(lexicon.topic_model.words(), 2000)

    assert np.mean(score_texts(lexicon, pairwise(words)).topic > 0.9) < 0.02


def test_script_width_and_case_do_not_matter(lexicon):
    assert score(lexicon, "電腦", "ＣＰＵ") == score(lexicon, "电脑", "cpu") > 0


def test_an_unknown_method_is_answered_with_the_choices(lexicon):
    with pytest.raises(CnsimError, match="wang-he"):
        score(lexicon, "好", "坏", "equal")


@pytest.mark.parametrize("pair", ["开通 关闭", "正式 非正式", "升幂 降幂", "不缩水 已缩水"])
def test_listed_and_implied_antonyms_are_opposed_both_ways(lexicon, pair):
    a, b = pair.split()

    assert lexicon.antonyms.opposed(a, b)
    assert lexicon.antonyms.opposed(b, a)


@pytest.mark.parametrize("pair", ["上海 下海", "北京 南京", "非常 常", "不过 过", "老师 学生", "开通 开启"])
def test_look_alikes_and_converses_are_not_antonyms(lexicon, pair):
    assert not lexicon.antonyms.opposed(*pair.split())


def test_added_antonyms_count_in_the_copy_alone(lexicon):
    owners = lexicon.with_antonyms([("堂食", "外带"), ("开通", "搁置")])

    assert score_texts(owners, [("外带", "堂食"), ("开通", "搁置"), ("开通", "关闭")]).antonym.all()
    assert not lexicon.antonyms.opposed("开通", "搁置")
    assert owners.antonyms.converse("老师", "学生")


@pytest.mark.parametrize(
    ("sentence", "sememe"),
    [
        ("苹果 手机", "communicate"),
        ("苹果 很 好吃", "fruit"),
        ("苹果", "fruit"),
        ("病毒 感染 发烧", "bacteria"),
        ("病毒 电脑", "software"),
        ("打 篮球", "sport"),
    ],
)
def test_the_sentence_chooses_the_sense(lexicon, sentence, sememe):
    assert sememe in choose_senses(lexicon, sentence.split())[0]


def test_a_sense_that_the_sentence_rules_out_no_longer_scores(lexicon):
    program, germ = lexicon.look_up(["病毒", "电脑", "软件"]), lexicon.look_up(["细菌"])

    assert score_words(lexicon, program, germ).hownet[0, 0] == 1
    assert score_words(lexicon, in_context(lexicon, program), germ).hownet[0, 0] < 0.2
    assert choose_senses(lexicon, ["qwxz"]) == [None]
    assert choose_senses(lexicon, []) == []


def test_a_folder_that_holds_no_topic_model_is_named(tmp_path):
    with pytest.raises(CnsimError, match="cnsim train topics"):
        Lexicon(topics=tmp_path)
