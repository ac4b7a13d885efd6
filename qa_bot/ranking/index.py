"""Everything that is worked out once about a FAQ."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cnsim import Similarity
from cnsim.encoder import Encoder
from cnsim.sentences.sentence import Sentence, Typed, parse, words_of
from cnsim.sentences.stanza_parser import StanzaParser
from cnsim.text import Token, fingerprint, normalise
from qa_bot.faq.entry import Entry
from qa_bot.faq.markup import to_text
from qa_bot.ranking.documents import Documents
from qa_bot.ranking.encodings import Encodings
from qa_bot.ranking.question import MAX_QUESTION_LENGTH
from qa_bot.ranking.reading import Reader
from qa_bot.ranking.space import Space
from qa_bot.ranking.spelling import Speller
from qa_bot.ranking.terms import Floats, Places
from qa_bot.ranking.tuning import Tuning

PREPARED = 4096  # stored sentences that are kept ready to compare, at about 10 kB each
RECENT = 1024  # or this many, of a FAQ that has more
LONGEST_COMPARED = 120  # words of a stored sentence: the matching's time grows with their square
LONGEST_ANSWER = 5000  # characters of an answer that are searched


class Message(NamedTuple):
    """A visitor's question, as one FAQ reads it."""

    text: str  # normalised
    sentence: Sentence
    summands: Floats  # its words' vectors
    equal: list[int]  # the rows of the wordings that differ from it only in script, case or punctuation


class Index:
    """Entries are numbered in order, and so are their wordings: entry `e` has the rows from `starts[e]` to the next."""

    def __init__(
        self, entries: Sequence[Entry], similarity: Similarity, tuning: Tuning, encoder: Encoder | None
    ) -> None:
        self.entries, self.parser = entries, similarity.parser
        self.reader = reader = Reader(tuning)
        self.lexicon = similarity.lexicon.with_antonyms(reader.antonyms)

        self.wordings = [wording for entry in entries for wording in entry.wordings]
        sizes = np.array([1 + len(entry.similar) for entry in entries], np.intp)
        self.starts, self.owners = np.append(0, sizes.cumsum()), np.arange(len(entries)).repeat(sizes)
        self._equal: dict[str, list[int]] = defaultdict(list)
        for row, wording in enumerate(self.wordings):
            self._equal[fingerprint(wording)].append(row)

        words = deque(map(reader.words, self.wordings))
        self.space = Space(words, self.lexicon.vectors, self.owners)
        # The words are let go as they are read, since the peak of memory comes after that.
        joined = ([word for _ in range(size) for word in words.popleft()] for size in sizes.tolist())
        self.documents = Documents(joined, (reader.words(_plain_answer(entry)) for entry in entries), self.lexicon)
        self.lexicon.look_up(self.documents.commonest)  # in one batch now, and not a few at a time under a question
        self._speller = Speller(
            dict.fromkeys(sorted(reader.vocabulary), 1.0) | self.documents.frequencies, self.lexicon.vectors
        )

        texts = (f"{entry.question} {_plain_answer(entry)}" for entry in entries)
        self.encodings = Encodings(encoder, self.wordings, texts) if encoder else None
        # Plain fields, as an `lru_cache` of a method would keep a replaced index alive until the next full collection.
        self._prepared: dict[str, Sentence] = {}
        self._last_numbers: tuple[frozenset[str] | None, Places, Places] = None, self.owners, self.owners
        if isinstance(self.parser, StanzaParser):  # too slow to run while a visitor waits
            self.parser.remember([self.stored(wording).tokens for wording in self.wordings])

    def warm(self) -> None:
        """Prepare the wordings for comparison now. Otherwise each is prepared by the first question that meets it."""
        sentences = list(map(self.stored, self.wordings)) if len(self.wordings) <= PREPARED else []
        parse(self.parser, sentences)
        for sentence in sentences:
            _ = sentence.outline, sentence.claims, sentence.shown, sentence.brackets, sentence.senses(self.lexicon)

    def rows(self, entry: int) -> slice:
        return slice(self.starts.item(entry), self.starts.item(entry + 1))

    def numbers(self, ids: frozenset[str]) -> tuple[Places, Places]:
        """Return the numbers of the entries with these ids, and the rows of their wordings."""
        last = self._last_numbers
        if last[0] is not ids and last[0] != ids:
            chosen = np.array([entry.id in ids for entry in self.entries], np.bool_)
            last = self._last_numbers = ids, np.flatnonzero(chosen), np.flatnonzero(chosen[self.owners])
        return last[1:]

    def stored(self, text: str) -> Sentence:
        """Return one of the owner's texts as a sentence, which keeps what comparisons work out about it."""
        if (sentence := self._prepared.get(text)) is None:
            if len(self._prepared) > (PREPARED if len(self.wordings) <= PREPARED else RECENT):
                self._prepared.clear()
            tokens = self.reader.cut(normalise(text))[:LONGEST_COMPARED]
            sentence = self._prepared[text] = self._sentence(tokens, {})
        return sentence

    def read(self, question: str, mend: bool) -> Message:
        """Read a visitor's question. With `mend`, typos, pinyin and English are read as the FAQ's own words."""
        text = normalise(question)[:MAX_QUESTION_LENGTH]  # one character can unfold to 18
        tokens, equal = self.reader.cut(text), self._equal.get(fingerprint(question), [])
        sentence = self._sentence(*self._mended(tokens)) if mend and not equal else self._sentence(tokens, {})
        return Message(text, sentence, self.lexicon.vectors.summands(sentence.words), equal)

    def _mended(self, tokens: list[Token]) -> tuple[list[Token], dict[str, Typed]]:
        tokens, typed = self._speller.mend(tokens)
        for at, (word, tag) in enumerate(tokens):
            if tag == "eng" and word not in self.reader.vocabulary and (chinese := self.documents.translation(word)):
                tokens[at], typed[chinese] = Token(chinese, self.reader.cut(chinese)[-1].tag), Typed(word, "synonym")
        return tokens, typed

    def _sentence(self, tokens: list[Token], typed: Mapping[str, Typed]) -> Sentence:
        tokens, synonyms = self.reader.unify(tokens)
        words = words_of(tokens)
        weights = self.space.rarity(words) * self.lexicon.vectors.weights(words)
        return Sentence(tokens, weights.tolist(), {**typed, **synonyms})


def _plain_answer(entry: Entry) -> str:
    return to_text(entry.answer[:LONGEST_ANSWER])
