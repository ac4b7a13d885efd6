"""Reading text with an owner's vocabulary."""

from cnsim.sentences.sentence import Typed, words_of
from cnsim.text import Segmenter, Token, normalise
from qa_bot.ranking.tuning import Tuning


class Reader:
    """Keeps the owner's words whole, and reads each of a group of synonyms as the group's first."""

    def __init__(self, tuning: Tuning) -> None:
        self._first: dict[str, str] = {}
        for group in tuning.synonyms:
            words = [normalise(word) for word in group]
            joined = {self._first.get(word, word) for word in words}  # groups that share a word are one group
            words += [word for word, first in self._first.items() if first in joined]
            self._first |= dict.fromkeys(words, self._first.get(words[0], words[0]))
        self.antonyms = [(self._own(a), self._own(b)) for a, b in tuning.antonyms]
        opposites = [word for pair in tuning.antonyms for word in pair]
        self.vocabulary = frozenset([*self._first, *map(normalise, [*tuning.terms, *opposites])])
        self._segmenter = Segmenter(self.vocabulary)

    def cut(self, text: str) -> list[Token]:
        """Return the tokens of normalised text, as they were typed."""
        return self._segmenter.cut(text)

    def unify(self, tokens: list[Token]) -> tuple[list[Token], dict[str, Typed]]:
        """Return the tokens with synonyms replaced, and what each replaced."""
        if not self._first:
            return tokens, {}
        unified = [Token(self._first.get(word, word), tag) for word, tag in tokens]
        return unified, {
            new.word: Typed(old.word, "synonym") for new, old in zip(unified, tokens, strict=True) if new != old
        }

    def words(self, text: str) -> list[str]:
        return words_of(self.unify(self.cut(normalise(text)))[0])

    def _own(self, word: str) -> str:
        return self._first.get(normalise(word), normalise(word))
