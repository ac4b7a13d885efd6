"""What the two papers print, beside what cnsim gives.

python -m benchmarks.reproduction

The first run trains a topic model on the Sogou corpus, for about two minutes, and keeps it in cnsim's cache folder.
"""

from itertools import combinations

import numpy as np

from benchmarks.four_way import four_way, outlines
from benchmarks.markdown import print_table
from benchmarks.tasks import DATA
from cnsim import Similarity
from cnsim.lexicon import Lexicon
from cnsim.lexicon.sources import cache_folder
from cnsim.sentences.paper import compare
from cnsim.training.topic_settings import TopicSettings
from cnsim.training.topics import train_topics
from cnsim.words.scores import score_texts, score_words

# Pan, Zhang & Xiong, Table II, by group: LDA and HowNet as printed. The papers print English; the Chinese is ours.
TABLE_TWO = [
    {"搜索引擎/谷歌": (0.999994, 0), "搜索引擎/百度": (0.999999, 0), "谷歌/百度": (0.999986, 0)},
    {"速度/效率": (0.304053, 0.557143), "速度/准确性": (0.132498, 0.557143), "效率/准确性": (0.183966, 0.588889)},
    {"病人/患者": (0.989468, 0.5), "病人/医生": (0.760043, 0.588889), "病人/疾病": (0.818214, 0.093023)},
    {"红色/粉红": (0.935126, 0.7), "红色/淡红": (0.942354, 0.7), "红色/血红": (0.039634, 0.7)},
    {"喜欢/爱": (0.640461, 0.5), "喜欢/爱好": (0.627409, 0.5), "喜欢/讨厌": (0.469384, 0.142870)},
    {"打击/攻击": (0.615560, 0.5), "打击/袭击": (0.574370, 0.5), "打击/抚摸": (0.027581, 0.222222)},
    {
        "苹果/电脑": (0.984101, 0.093023),
        "苹果/乔布斯": (0.988315, 0),
        "电脑/惠普": (0.990974, 0),
        "电脑/谷歌": (0.039012, 0),
        "电脑/键盘": (0.949653, 0.083333),
        "电脑/主机": (0.762508, 0.222222),
    },
]
CLEAR_GAP = 0.04  # between two printed scores
# Wang & He, Tables I and II.
WORD_TABLES = {
    "cilin": {"美丽/丑陋": "0.869", "好/坏": "1.0", "思考/思想": "1.0", "亲信/心腹": "0.1"},
    "hownet": {"苹果/香蕉": "1.0", "好/坏": "0.81", "起源/来源": "0.042", "尽力/尽量": "0.044"},
}
SENTENCES = [("张三是我的老师", "我是张三的学生"), ("我是好人", "我不是坏人"), ("我是学生", "我是老师的学生")]


def split(pair: str) -> tuple[str, str]:
    a, b = pair.split("/")
    return a, b


def sogou_lexicon() -> Lexicon:
    """The corpus is for research only, so its model is kept outside the project."""
    model = cache_folder() / "sogou-topics"
    if not (model / "model.json").exists():
        train_topics([DATA / "corpus/sogou-reduced.txt.xz"], model, TopicSettings(min_count=3))
    return Lexicon(DATA / "lexicons", model)


def table_two(lexicon: Lexicon) -> None:
    rows, orderings = [], []
    for number, group in enumerate(TABLE_TWO, 1):
        scores = score_texts(lexicon, map(split, group))
        printed = {pair: sum(layers) / 2 for pair, layers in group.items()}
        ours = dict(zip(group, (scores.by("topic") + scores.by("hownet-pan")) / 2, strict=True))
        for at, (pair, (lda, hownet)) in enumerate(group.items()):
            rows.append([number, pair, lda, scores.topic[at], float(hownet), scores.hownet_pan[at]])
            rows[-1] += [printed[pair], ours[pair]]
        for high, low in combinations(sorted(group, key=lambda pair: -printed[pair]), 2):
            gaps = printed[high] - printed[low], ours[high] - ours[low]
            orderings.append([f"{high} > {low}", *gaps, "yes" if gaps[1] > 0 else "**no**"])
    print_table(["group", "pair", "LDA", "ours", "HowNet", "ours", "combined", "ours"], rows)

    clear = [row for row in orderings if row[1] >= CLEAR_GAP]
    print_table(["ordering", "printed gap", "our gap", "holds"], clear)
    for name, some in ("clear", clear), ("all", orderings):
        print(f"Of {name} orderings, {sum(row[2] > 0 for row in some)} of {len(some)} hold.")
    lda = np.array([row[2:4] for row in rows if not np.isnan(row[3])])
    print(f"The LDA columns correlate at r = {np.corrcoef(lda.T)[0, 1]:.2f} over the {len(lda)} known pairs.\n")


def wang_and_he(similarity: Similarity) -> None:
    rows = [
        [method, pair, printed, *(similarity.word(*split(pair), name) for name in (method, "wang-he", "default"))]
        for method, table in WORD_TABLES.items()
        for pair, printed in table.items()
    ]
    print_table(["dictionary", "pair", "printed", "ours", "`wang-he`", "`default`"], rows)

    rows, lexicon = [], similarity.lexicon
    for a, b in SENTENCES:
        first, second = outlines([a, b])
        scores = score_words(lexicon, lexicon.look_up(first.words), lexicon.look_up(second.words))
        exact = compare(first, second, scores.wang_he, scores.antonym)
        parts = exact.semantic, exact.syntax, 1 if exact.double_negation else None, exact.score
        rows.append([f"{a} / {b}", *parts, similarity.sentence(a, b, "paper"), similarity.sentence(a, b)])
    print_table(["sentences", "simSemantic", "simPTree", "simAnti", "Wang & He", "`paper`", "`default`"], rows)


if __name__ == "__main__":
    table_two(sogou_lexicon())
    with_hierarchy = Similarity(DATA / "lexicons")
    wang_and_he(with_hierarchy)
    four_way(with_hierarchy.lexicon)
