"""Trees from stanza's Chinese constituency parser."""

import os
import threading
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from itertools import islice
from typing import Any

from cnsim.errors import CnsimError
from cnsim.sentences.trees import Tree
from cnsim.text import Token

_LANGUAGE = "zh-hans"
_PROCESSORS = "tokenize,pos,constituency"
_BATCH = 256
# Longer texts are parsed in pieces, which bounds the time for one piece and the depth of its tree.
_LONGEST_PIECE = 80


class StanzaParser:
    """Parses jieba's words with the models in stanza's own folder, `$STANZA_RESOURCES_DIR`.

    stanza tags the words again, because its parser does not know jieba's tags.
    """

    def __init__(self) -> None:
        if find_spec("stanza") is None:
            raise CnsimError("The stanza parser is not installed. Run: pip install '.[stanza]' in the checkout")
        self._lock = threading.Lock()
        self._pipelines: dict[int, Any] = {}  # by process id: torch's threads do not survive a fork
        self._remembered: dict[tuple[Token, ...], Tree] = {}

    def remember(self, batch: Sequence[Sequence[Token]]) -> None:
        """Parse sentences ahead of their use, once for the life of the process: for a FAQ's wordings."""
        new = list({tuple(tokens) for tokens in batch} - self._remembered.keys())
        self._remembered |= zip(new, self._parse(new), strict=True)

    def parse(self, batch: Sequence[Sequence[Token]]) -> list[Tree]:
        """Return one tree for each sentence. The first call in each process loads the models."""
        known = [self._remembered.get(tuple(tokens)) for tokens in batch]
        new = iter(self._parse([tokens for tokens, tree in zip(batch, known, strict=True) if tree is None]))
        return [tree or next(new) for tree in known]

    def _parse(self, batch: Sequence[Sequence[Token]]) -> list[Tree]:
        split = [list(_pieces(tokens)) for tokens in batch]
        pieces = [piece for sentence in split for piece in sentence]
        trees = (tree for start in range(0, len(pieces), _BATCH) for tree in self._run(pieces[start : start + _BATCH]))
        joined = [tuple(islice(trees, len(sentence))) for sentence in split]
        return [parts[0] if len(parts) == 1 else Tree("IP", parts) for parts in joined]

    def _run(self, pieces: list[list[Token]]) -> list[Tree]:
        with self._lock:
            if os.getpid() not in self._pipelines:
                self._pipelines[os.getpid()] = _load()
            document = self._pipelines[os.getpid()]([[token.word for token in piece] for piece in pieces])
        return [
            _convert(sentence.constituency.children[0], iter(piece))[0]  # the top is always a bare ROOT
            for sentence, piece in zip(document.sentences, pieces, strict=True)
        ]


def _load() -> Any:
    import stanza

    try:
        return stanza.Pipeline(
            _LANGUAGE,
            processors=_PROCESSORS,
            tokenize_pretokenized=True,
            download_method=None,
            use_gpu=False,
            logging_level="ERROR",
        )
    except (FileNotFoundError, ValueError) as error:
        raise CnsimError(
            "stanza's Chinese models are missing or incomplete. Run: "
            f"python -c \"import stanza; stanza.download('{_LANGUAGE}', processors='{_PROCESSORS}')\""
        ) from error


def _pieces(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Split a text after each full stop, and leave out pieces that are all punctuation."""
    piece: list[Token] = []
    for count, token in enumerate(tokens, 1):
        piece.append(token)
        if token.word in "。?!" or len(piece) == _LONGEST_PIECE or count == len(tokens):
            if any(tag != "w" for _, tag in piece):
                yield piece
            piece = []


def _convert(node: Any, tokens: Iterator[Token]) -> tuple[Tree, ...]:
    """Return stanza's tree as ours, or nothing if it covers only punctuation."""
    if node.is_preterminal():
        word, tag = next(tokens)
        return () if tag == "w" else (Tree(node.label, (word,)),)
    children = tuple(tree for child in node.children for tree in _convert(child, tokens))
    return (Tree(node.label, children),) if children else ()
