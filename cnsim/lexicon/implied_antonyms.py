"""Opposites that the dictionaries imply."""

from cnsim.lexicon.formats import CilinLine


def implied_antonyms(hownet: dict[str, list[str]], cilin: list[CilinLine]) -> list[tuple[str, str]]:
    """Return pairs that differ in 有 and 无, or 已 and 未, and whose senses HowNet starts alike."""
    heads = {word: {definition.partition(",")[0] for definition in senses} for word, senses in hownet.items()}
    pairs = [(word, b + word[1:]) for word in hownet for a, b in ("有无", "已未") if word[0] == a and len(word) > 1]
    return [(a, b) for a, b in pairs if heads[a] & heads.get(b, set())]
