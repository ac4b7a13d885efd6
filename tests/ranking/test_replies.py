"""What holds for every reply."""

import json
import weakref
from math import exp

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qa_bot.faq import Entry
from qa_bot.ranking.evidence import SHORTLIST
from qa_bot.ranking.question import MAX_QUESTION_LENGTH, QuestionError
from qa_bot.ranking.tuning import Tuning
from tests.fixtures.service import default_similarity

PROFILES = ["default", "paper"]


@pytest.mark.parametrize("profile", PROFILES)
def test_a_shorter_list_starts_the_longer_one(shop, profile):
    ranker = shop.retuned(Tuning(profile))
    one, three, fifty = (ranker.ask("发票怎么开", top=top).as_dict() for top in (1, 3, 50))

    assert [len(reply["candidates"]) for reply in (one, three, fifty)] == [1, 3, 50]
    assert one["candidates"] == three["candidates"][:1]
    assert three["candidates"] == fifty["candidates"][:3]


def test_the_breakdown_adds_up_to_the_confidence(shop):
    candidates = shop.ask("买的东西不喜欢能退吗", top=SHORTLIST["default"]).candidates
    whole = exp(candidates[0].breakdown["no_match_score"]) + sum(exp(it.breakdown["score"]) for it in candidates)

    for candidate in candidates:
        points = [part["value"] * part["weight"] for part in candidate.breakdown["parts"]]
        assert candidate.breakdown["score"] == pytest.approx(sum(points))
        assert candidate.confidence == pytest.approx(exp(sum(points)) / whole)


def test_the_pairs_shown_are_those_that_were_scored(shop):
    why = shop.ask("东西坏了怎么修理").candidates[0].breakdown
    weights = [word["weight"] for word in why["words"]["question"]]
    share = sum(weights[pair["question"]] * pair["score"] for pair in why["pairs"]) / sum(weights)

    assert {part["name"]: part["value"] for part in why["parts"]}["question_matched"] == pytest.approx(share)


def test_both_profiles_show_the_score_that_cnsim_gives_by_the_papers(bot):
    score = default_similarity().sentence("怎样把钱退回来", "如何申请退款", "paper")

    assert bot("如何申请退款", profile="paper").ask("怎样把钱退回来").confidence == pytest.approx(score)
    assert bot("如何申请退款").ask("怎样把钱退回来").candidates[0].breakdown["paper_score"] == pytest.approx(score)


def test_the_breakdown_shows_the_sense_that_the_sentence_gives_a_word(bot):
    why = bot("苹果手机怎么充电").ask("这种苹果好吃吗").candidates[0].breakdown
    (pair,) = [pair for pair in why["pairs"] if why["words"]["question"][pair["question"]]["word"] == "苹果"]

    assert pair["senses"][0] == "fruit|水果" != pair["senses"][1]


def test_hidden_entries_take_no_part(shop, sample):
    entry = sample[0]

    assert shop.ask(entry.question).candidates[0].entry == entry
    assert entry not in [it.entry for it in shop.ask(entry.question, top=50, hidden={entry.id}).candidates]
    assert shop.ask(entry.question, hidden={it.id for it in sample}).as_dict()["candidates"] == []


@pytest.mark.parametrize("profile", PROFILES)
def test_a_faq_may_be_empty_or_hold_entries_without_words(bot, profile):
    empty = bot(profile=profile).ask("你好").as_dict()
    odd = bot(("？？？", "……"), "运费多少", ("😀", ""), profile=profile)

    assert empty == {"status": "none", "confidence": 0, "answer": None, "candidates": []}
    assert odd.ask("😀").candidates[0].entry.question == "😀"
    assert odd.ask("运费是多少").candidates[0].entry.question == "运费多少"


def test_a_huge_faq_still_finds_a_rewording(bot):
    padding = [Entry(str(n), f"{n}号门店怎么走", "请看地图。") for n in range(12_000)]

    assert bot(*padding, "怎么申请开具发票").ask("发票怎么开").candidates[0].entry.question == "怎么申请开具发票"


@pytest.mark.parametrize("question", ["", " \u3000\n", "长" * (MAX_QUESTION_LENGTH + 1)])
def test_an_empty_or_overlong_question_is_refused(shop, question):
    with pytest.raises(QuestionError):
        shop.ask(question)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(
        st.sampled_from([*"退款不发票三3.年的，？ ", "tui", "kuan", "\0", "\ud800"]) | st.characters(), min_size=1
    ),
    st.sampled_from(PROFILES),
)
def test_any_text_gets_a_reply_that_is_valid_json(shop, pieces, profile):
    reply = shop.retuned(Tuning(profile)).ask("".join(pieces)[:400] + "?")

    json.dumps(reply.as_dict(), ensure_ascii=False, allow_nan=False).encode()
    assert 0 <= sum(it.confidence for it in reply.candidates[:1]) <= 1


def test_a_replaced_index_is_freed_at_once(bot):
    ranker = bot("运费多少")
    ranker.ask("运费是多少")
    index = weakref.ref(ranker.index)

    del ranker

    assert index() is None
