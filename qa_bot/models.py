"""The language models that the settings ask for. Needs neither the database nor Flask."""

import cnsim
from cnsim.encoder import Encoder
from qa_bot.settings import Settings


def load_similarity(settings: Settings) -> "cnsim.Similarity":
    """Return cnsim with the configured topic model, parser and Redis."""
    return cnsim.Similarity(topics=settings.topics, redis_url=settings.redis_url, parser=settings.parser)


def load_encoder(settings: Settings) -> Encoder | None:
    """Return the sentence encoder, if one is configured."""
    return Encoder(settings.encoder, settings.data_dir / "encodings") if settings.encoder else None
