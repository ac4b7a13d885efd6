"""A sentence's words in their clauses, and what the words around one say about it."""

from collections.abc import Sequence
from itertools import pairwise

from cnsim.sentences.categories import categorise, is_content
from cnsim.sentences.conflicts.pieces import read_pieces
from cnsim.text import Token


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


HOW = word_set("怎么 怎样 怎么样 如何 咋 how")
_REACH = 8  # words; further ones say little, and a bound keeps the time linear
_STOPS = frozenset(",.;:?!。…~")
_YES_NO_ENDINGS = word_set("吗 么 吧 嘛 不 没 没有 否")
_YES_NO_OPENERS = word_set("can could do does did is are will would should may can't don't doesn't isn't aren't won't")
_WHETHER = word_set("难道 是否 是不是 能否 可否 能不能 可不可以 有没有")
_ASKING = HOW | word_set(
    """多久 何时 时候 什么时候 啥时候 多长时间 几天 几点 哪 哪里 哪儿 在哪 想 要 想要 我要 我想 帮 给 请 把 申请 能 可以
    能否 能不能 when where want need can able help please"""
)
_DONE_BEFORE = word_set("已 已经 被 太 误 之前 以前 already been was too")
_DONE_AFTER = word_set("了 过 错 的 后 之后 以后 完 成功")


class Wording:
    """The words of a sentence, without its punctuation. `letters` has each one's class, as in `categories`."""

    __slots__ = ("clauses", "content", "letters", "pieces", "places", "tags", "words")

    def __init__(self, tokens: Sequence[Token]) -> None:
        kept: list[Token] = []
        self.clauses: list[range] = []  # for each word, the words of its clause
        for token in (*tokens, Token(".", "w")):
            if token.tag != "w":
                kept.append(token)
            elif token.word in _STOPS:
                clause = range(len(self.clauses), len(kept))
                self.clauses += [clause] * len(clause)
        self.words = [token.word for token in kept]
        self.tags = [token.tag for token in kept]
        self.letters = categorise(kept)
        self.content = {at: token.word for at, token in enumerate(kept) if is_content(token)}
        self.places = {word: at for at, word in enumerate(self.words)}  # a repeated word's last
        self.pieces = dict(self.places)  # the words again, and what else they speak of
        for at, word in self.content.items():
            for piece in read_pieces(word):
                self.pieces.setdefault(piece, at)
        for at, (word, following) in enumerate(pairwise(self.words)):
            if at + 1 in self.content:  # a word that was cut apart: 最|多, 建设|银行卡
                self.pieces.setdefault(word + following[:2], at + 1 if len(word) == 1 else at)

    def before(self, at: int, reach: int = _REACH) -> list[str]:
        return self.words[max(self.clauses[at].start, at - reach) : at]

    def after(self, at: int, reach: int = _REACH) -> list[str]:
        return self.words[at + 1 : min(self.clauses[at].stop, at + 1 + reach)]

    def letters_after(self, at: int) -> str:
        return self.letters[at + 1 : min(self.clauses[at].stop, at + 1 + _REACH)]

    def content_before(self, at: int) -> list[int]:
        return [there for there in range(at - len(self.before(at)), at) if there in self.content]

    def content_after(self, at: int) -> list[int]:
        return [there for there in range(at + 1, at + 1 + len(self.after(at))) if there in self.content]

    def phrase(self, first: int, last: int) -> str:
        words = self.words[first : last + 1]
        return (" " if "".join(words).isascii() else "").join(words)

    def is_english(self) -> bool:
        return all(map(str.isascii, self.words))

    def in_yes_no_question(self, at: int) -> bool:
        clause = self.clauses[at]
        return (
            self.words[clause[-1]] in _YES_NO_ENDINGS
            or self.words[clause[0]] in _YES_NO_OPENERS
            or not _WHETHER.isdisjoint(self.before(at))
        )

    def is_asked(self, at: int) -> bool:
        """Whether the word is what the speaker wants, or asks how or when to get: 怎么解冻."""
        return not _ASKING.isdisjoint(self.before(at))

    def is_done(self, at: int) -> bool:
        """Whether the word is the state that the speaker is in: 被冻结了, 太慢."""
        word = self.words[at]
        marked = word.startswith("太") or word.endswith(("了", "ed"))
        marked |= not (_DONE_BEFORE.isdisjoint(self.before(at, 2)) and _DONE_AFTER.isdisjoint(self.after(at, 1)))
        return (marked and not self.is_asked(at)) or self.before(at, 1) == ["已"]
