"""A reply as a list of scored entries, for clients that know no status."""

from qa_bot.faq.entry import Entry
from qa_bot.ranking.reply import Reply
from qa_bot.web.context import service


def scored_entries(bot: str, reply: Reply, least: float = 0) -> list[tuple[Entry, float]]:
    """Return the candidates that score at least `least`, or else the bot's own threshold for a suggestion.

    Such a client reads sureness from the score alone, so a reply that a conflict held back scores as unsure.
    It also expects full marks for a stored question, whatever its punctuation.
    """
    sure, worth_suggesting = service().bot(bot).settings.tuning.thresholds
    ceiling = 1 if reply.status == "answer" else max(sure - 0.01, worth_suggesting)
    scored = [(candidate.entry, min(candidate.confidence, ceiling)) for candidate in reply.candidates]
    if reply.status == "answer" and reply.candidates[0].exact:
        scored[0] = scored[0][0], 1.0
    return [(entry, score) for entry, score in scored if score >= (least or worth_suggesting)]
