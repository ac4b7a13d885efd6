"""From a question to a reply: shortlist, compare, decide."""

from collections.abc import Sequence, Set

import numpy as np

from cnsim import Similarity
from cnsim.encoder import Encoder
from cnsim.sentences.comparison import compare_against
from cnsim.sentences.parts import LABELS, Part, explain_parts, paper_parts, total
from cnsim.sentences.sentence import Sentence, parse, words_of
from cnsim.text import fingerprint
from qa_bot.faq.entry import Entry
from qa_bot.ranking.question import check_question
from qa_bot.ranking.reading import Reader
from qa_bot.ranking.reply import Candidate, Reply, Status
from qa_bot.ranking.space import Space
from qa_bot.ranking.terms import best
from qa_bot.ranking.tuning import Tuning


class Ranker:
    """An index of entries. It never changes, so threads may share it."""

    def __init__(
        self,
        entries: Sequence[Entry],
        similarity: Similarity,
        tuning: Tuning = Tuning(),  # noqa: B008 (frozen)
        encoder: Encoder | None = None,
    ) -> None:
        self.entries, self.tuning, self._similarity = entries, tuning, similarity
        self._reader = Reader(tuning)
        self._texts = [text for entry in entries for text in entry.wordings]
        self._owners = np.arange(len(entries)).repeat([len(entry.wordings) for entry in entries])
        self._space = Space([self._reader.words(t) for t in self._texts], similarity.lexicon.vectors, self._owners)

    def _sentence(self, text: str) -> Sentence:
        tokens, typed = self._reader.unify(self._reader.cut(text))
        words = words_of(tokens)
        weights = self._space.rarity(words) * self._similarity.lexicon.vectors.weights(words)
        return Sentence(tokens, weights.tolist(), typed)

    def ask(self, question: str, top: int = 3, hidden: Set[str] = frozenset(), explain: bool = True) -> Reply:
        check_question(question)
        message = self._sentence(question)
        likeness = self._space.likeness(self._space.locate(message.words))
        rows = np.array([r for r in best(likeness, 32) if self.entries[self._owners[r]].id not in hidden], np.intp)
        if not len(rows):
            return Reply("none")
        k, s = self._space.among(rows), likeness[rows]
        shares = np.linalg.solve((k + k * k) / 2 + 0.3 * np.eye(len(rows)), (s + s * s) / 2)
        firsts: dict[int, int] = {}
        for row in rows.tolist():
            firsts.setdefault(self._owners.item(row), row)
        chosen = list(firsts.items())[:12]
        stored = [self._sentence(self._texts[row]) for _, row in chosen]
        parse(self._similarity.parser, [message, *stored])
        comparisons = compare_against(self._similarity.lexicon, message, stored)
        by_paper = self.tuning.profile == "paper"
        parts = [
            paper_parts(c)
            if by_paper
            else [
                Part("neighbours", float(shares[self._owners[rows] == owner].sum()), 10.5),
                Part("question_matched", c.share_of_a, 1.8),
                Part("stored_matched", c.share_of_b, 1.9),
                Part("conflict", float(bool(c.conflicts)), -1),
                Part("exact", float(fingerprint(question) == fingerprint(self._texts[row])), 20),
            ]
            for (owner, row), c in zip(chosen, comparisons, strict=True)
        ]
        scores = np.array(list(map(total, parts)))
        confidence = scores if by_paper else np.exp(scores) / (np.exp(scores).sum() + np.exp(4.6))
        order = best(scores, top).tolist()
        labels = LABELS | {"neighbours": "与众不同之处", "exact": "与已有问法相同"}
        candidates = tuple(
            Candidate(
                self.entries[chosen[i][0]],
                self._texts[chosen[i][1]],
                confidence.item(i),
                {
                    "profile": self.tuning.profile,
                    "score": scores.item(i),
                    "no_match_score": None if by_paper else 4.6,
                    "exact": fingerprint(question) == fingerprint(self._texts[chosen[i][1]]),
                    "parts": explain_parts(parts[i], labels),
                }
                | comparisons[i].explain(self.tuning.profile)
                if explain
                else None,
            )
            for i in order
        )
        answer, suggest = self.tuning.thresholds
        c = candidates[0].confidence
        status: Status = (
            "answer"
            if c >= answer and (by_paper or not comparisons[order[0]].conflicts)
            else "suggest"
            if c >= suggest
            else "none"
        )
        return Reply(status, candidates)
