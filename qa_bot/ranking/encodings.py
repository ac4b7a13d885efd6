"""A sentence encoder's view of a FAQ, as further evidence."""

from collections.abc import Iterable, Sequence

import numpy as np

from cnsim.encoder import Encoder
from cnsim.text import normalise
from cnsim.words.vectors import unit
from qa_bot.ranking.terms import Floats

LONGEST = 300  # characters of an entry that are encoded
# Unrelated texts have a cosine near 0.1 in one model and near 0.8 in another, since all of a model's vectors share a
# direction. These texts have nothing else in common, so their mean is that direction, and taking it away gives every
# model the same range.
UNRELATED = """
    今天下午会下雨吗 怎么做红烧肉 这部电影几点开场 孩子不爱写作业怎么办 股市为什么下跌 长城有多长 帮我订一间房
    手机充不进电 最近总是失眠 合同什么时候到期 谁赢了昨晚的比赛 这件衣服有点贵 去机场怎么走 猫为什么掉毛
    如何学好英语 我想换一份工作 地球绕着太阳转 祝你生日快乐 水管漏水了 这首歌叫什么名字 会议改到周五
    花园里种了月季 唐朝是哪一年建立的 文件打不开
""".split()  # noqa: SIM905 (a list would take 24 lines)


class Encodings:
    """A vector for each wording, and one for each entry's question and answer together."""

    def __init__(self, encoder: Encoder, wordings: Sequence[str], documents: Iterable[str]) -> None:
        self._encoder = encoder
        texts = [*UNRELATED, *wordings, *[document[:LONGEST] for document in documents]]
        vectors = encoder.encode_once([normalise(text) for text in texts])
        self._centre = vectors[: len(UNRELATED)].mean(0)
        self.wordings, self.entries = np.split(unit(vectors[len(UNRELATED) :] - self._centre), [len(wordings)])

    def locate(self, text: str) -> Floats:
        """Return a normalised text's vector."""
        return unit(self._encoder.encode([text])[0] - self._centre)
