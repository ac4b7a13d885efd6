"""Reading a message by its sound: homophone typos, and words typed in pinyin."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import groupby
from math import exp, inf, log

from cnsim.sentences.sentence import Typed
from cnsim.text import Segmenter, Token
from cnsim.text.pinyin import readings
from cnsim.words.vectors import Vectors

# Costs are negative logarithms of probabilities.
TYPO = 4.5  # of each wrong character
ACCENT = 2.0  # of also mixing up z and zh, or in and ing
STRAY = 16.0  # of a syllable that no word of the FAQ takes
LONGEST = 4  # characters of a word
LONGEST_PINYIN = 60  # letters in a row


@cache
def _sounds() -> dict[int, str]:
    """A table for `str.translate`, from a character to its syllable and a space."""
    return {ord(character): syllable + " " for character, syllable in readings().items()}


@cache
def _blurred_sounds() -> dict[int, str]:
    """The same, without the differences that many speakers do not make."""
    blurred = {sound: re.sub("(?<=[zcs])h|(?<=[ei]n)g", "", sound) for sound in set(_sounds().values())}
    return {code: blurred[sound] for code, sound in _sounds().items()}


@cache
def _is_pinyin() -> re.Pattern[str]:
    """Matches what could be syllables. It is loose, and possessive so that it never backtracks."""
    return re.compile("(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?[aeiouv]{1,3}(?:(?:ng|n|r)(?![aeiouv]))?)++")


class Speller:
    """Proposes a FAQ's own words for text that sounds like them, where they are the likelier reading."""

    def __init__(self, counts: Mapping[str, float], vectors: Vectors) -> None:
        self._counts, self._total, self._vectors = counts, sum(counts.values()) + 1000, vectors
        words = sorted((word for word in counts if len(word) <= LONGEST and not word.isascii()), key=counts.__getitem__)
        # Where two words sound alike, the commoner one is kept.
        self._by_sound = {word.translate(_blurred_sounds()): word for word in words if len(word) > 1}
        self._by_pinyin = {word.translate(_sounds()).replace(" ", ""): word for word in words}
        self._syllables = frozenset(readings().values())
        self._cut = Segmenter().cut

    def mend(self, tokens: list[Token]) -> tuple[list[Token], dict[str, Typed]]:
        """Return the tokens as they were probably meant, and what was typed for each new word."""
        mended: list[Token] = []
        typed = {}
        for is_pinyin, group in groupby(tokens, self._may_be_pinyin):
            run = list(group)
            for old, new in self._from_pinyin(run) if is_pinyin else self._from_homophones(run):
                if new is None:
                    mended.append(old)
                else:
                    mended.append(Token(new, self._cut(new)[-1].tag))
                    typed[new] = Typed(old.word, "sound")
        return mended, typed

    def _may_be_pinyin(self, token: Token) -> bool:
        return token.tag == "eng" and token.word not in self._counts and bool(_is_pinyin().fullmatch(token.word))

    def _cost(self, word: str) -> float:
        """Half of a visitor's words come from the FAQ, and half from the language at large."""
        return -log((self._counts.get(word, 0) / self._total + exp(-self._vectors.surprise(word))) / 2)

    def _from_homophones(self, run: list[Token]) -> list[tuple[Token, str | None]]:
        sounds = [word.translate(_blurred_sounds()) for word, _ in run]
        read: list[tuple[Token, str | None]] = []
        start = 0
        while start < len(run):
            gain, stop, meant, sound = 0.0, start + 1, None, ""
            for end, piece in enumerate(sounds[start : start + LONGEST], start + 1):
                if word := self._by_sound.get(sound := sound + piece):
                    saved = self._gain([token.word for token in run[start:end]], word)
                    if saved > gain:
                        gain, stop, meant = saved, end, word
            read.append((Token("".join([word for word, _ in run[start:stop]]), "") if meant else run[start], meant))
            start = stop
        return read

    def _gain(self, words: list[str], meant: str) -> float:
        """Return how much likelier it is that one word was meant than the words that were typed."""
        text = "".join(words)
        if text in self._counts:
            return 0.0
        wrong = sum(map(str.__ne__, text, meant))
        accent = text.translate(_sounds()) != meant.translate(_sounds())
        return sum(map(self._cost, words)) - self._cost(meant) - TYPO * wrong - ACCENT * accent

    def _from_pinyin(self, run: list[Token]) -> list[tuple[Token, str | None]]:
        """Find the likeliest words that spell the letters. They count if most letters go into words of two or more."""
        letters = "".join([word for word, _ in run])
        costs, starts = [0.0], [0]
        for end in range(1, min(len(letters), LONGEST_PINYIN) + 1):
            options = ((costs[at] + self._spelling_cost(letters[at:end]), at) for at in range(max(0, end - 24), end))
            cost, start = min(options)
            costs.append(cost)
            starts.append(start)
        pieces: list[str] = []
        if len(letters) <= LONGEST_PINYIN and costs[-1] < inf:
            end = len(letters)
            while end:
                pieces.insert(0, letters[starts[end] : end])
                end = starts[end]
        if 2 * sum(len(piece) for piece in pieces if len(self._by_pinyin.get(piece, "")) > 1) < len(letters):
            return [(token, None) for token in run]
        return [(Token(piece, "eng"), self._by_pinyin.get(piece)) for piece in pieces]

    def _spelling_cost(self, letters: str) -> float:
        if word := self._by_pinyin.get(letters):
            return self._cost(word)
        return STRAY if letters in self._syllables else inf
