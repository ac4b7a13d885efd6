"""The language models that the settings ask for. Needs neither the database nor Flask."""

from cnsim import Similarity
from cnsim.encoder import Encoder
from qa_bot.settings import Settings


def load_similarity(settings: Settings) -> Similarity:
    """Return cnsim with the configured topic model, parser and Redis."""
    return Similarity(topics=settings.topics, redis_url=settings.redis_url, parser=settings.parser)


def load_encoder(settings: Settings) -> Encoder | None:
    """Return the sentence encoder, if one is configured."""
    return Encoder(settings.encoder, settings.data_dir / "encodings") if settings.encoder else None
