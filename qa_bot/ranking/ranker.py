"""From a question to a reply: gather evidence, score it, decide."""

from collections.abc import Sequence, Set
from copy import copy
from typing import Any

from cnsim import Similarity
from cnsim.encoder import Encoder
from cnsim.sentences import explanation
from cnsim.sentences.parts import explain_parts
from qa_bot.cohort import keep_step
from qa_bot.faq.entry import Entry
from qa_bot.ranking.evidence import gather
from qa_bot.ranking.index import Index
from qa_bot.ranking.question import check_question
from qa_bot.ranking.reply import Candidate, Reply, Status
from qa_bot.ranking.scoring import PART_LABELS, Scored, by_paper, by_weights, fitted_weights
from qa_bot.ranking.tuning import Tuning


class Ranker:
    """Answers from a fixed list of entries. Threads may share it."""

    def __init__(
        self,
        entries: Sequence[Entry],
        similarity: Similarity,
        tuning: Tuning = Tuning(),  # noqa: B008 (it is frozen)
        encoder: Encoder | None = None,
    ) -> None:
        self.tuning = tuning
        self.index = Index(entries, similarity, tuning, encoder)
        self._weights = fitted_weights(encoder is not None)

    def retuned(self, tuning: Tuning) -> "Ranker":
        """Return a ranker with this one's index and vocabulary, and another profile or other thresholds."""
        other = copy(self)
        other.tuning = tuning
        return other

    def ask(self, question: str, top: int = 3, hidden: Set[str] = frozenset(), explain: bool = True) -> Reply:
        """Return the decision and up to `top` candidates. Entries whose ids are `hidden` take no part."""
        check_question(question)
        profile = self.tuning.profile
        evidence = gather(self.index, question, frozenset(hidden), profile, top)
        keep_step()
        ranked, no_match = by_paper(evidence) if profile == "paper" else by_weights(evidence, self._weights)
        candidates = []
        for place, it in enumerate(ranked[:top]):
            keep_step()
            breakdown = self._breakdown(it, no_match, senses=place == 0) if explain else None
            candidates.append(Candidate(it.match.entry, it.match.wording, it.confidence, breakdown, it.match.exact))
        keep_step()
        return Reply(decide(ranked, self.tuning), tuple(candidates))

    def _breakdown(self, scored: Scored, no_match: float | None, senses: bool) -> dict[str, Any]:
        match, profile = scored.match, self.tuning.profile
        return {
            "profile": profile,
            "score": scored.score,
            "no_match_score": no_match,
            "exact": match.exact,
            "parts": explain_parts(scored.parts, PART_LABELS),
        } | explanation.explain(match.comparison, profile, match.conflicts, senses)


def decide(ranked: Sequence[Scored], tuning: Tuning) -> Status:
    """Turn the first entry's confidence into a status. A conflict rules out a sure answer, however high it is."""
    answer, suggest = tuning.thresholds
    if ranked and ranked[0].confidence >= answer and not ranked[0].match.conflicts:
        return "answer"
    return "suggest" if ranked and ranked[0].confidence >= suggest else "none"
