"""The built-in parser's brackets against Universal Dependencies treebanks: `python -m benchmarks.brackets`.

A treebank bracket is the span of a word and all that depends on it. The parser gets the treebank's words, tagged
by jieba one at a time. Punctuation, single words and whole sentences do not count.
"""

import lzma
from collections.abc import Callable, Iterator
from itertools import groupby

from benchmarks.markdown import print_table
from benchmarks.tasks import DATA
from cnsim.sentences.parsers import load_parser
from cnsim.sentences.trees import Tree
from cnsim.text import Segmenter, Token, normalise

TREEBANKS = {"HK (spoken)": "hk", "CFL (learners)": "cfl", "GSDSimp (Wikipedia)": "gsdsimp", "PUD (news)": "pud"}
Spans = set[tuple[int, int]]


def read(name: str) -> Iterator[tuple[list[Token], Spans]]:
    segmenter = Segmenter()
    text = lzma.decompress((DATA / f"treebanks/zh_{name}-ud-test.conllu.xz").read_bytes()).decode()
    for block in text.strip().split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if line.partition("\t")[0].isdecimal()]
        tokens, heads, covered = [], {row[0]: row[6] for row in rows}, dict[str, list[int]]()
        place = 0
        for number, word, _, tag, *_ in rows:
            word = normalise(word)
            tokens.append(Token(word, "w" if tag == "PUNCT" else segmenter.cut(word)[-1].tag.replace("w", "x")))
            while tag != "PUNCT" and number != "0":
                covered.setdefault(number, []).append(place)
                number = heads[number]
            place += tag != "PUNCT"
        yield tokens, {(at[0], at[-1] + 1) for at in covered.values() if at[-1] - at[0] + 1 == len(at)}


def built_in(tokens: list[Token]) -> Spans:
    spans: Spans = set()

    def walk(tree: Tree | str, start: int) -> int:
        if isinstance(tree, str):
            return start + 1
        end = start
        for child in tree.children:
            end = walk(child, end)
        spans.add((start, end))
        return end

    walk(load_parser().parse([tokens])[0], 0)
    return spans


def right_branching(tokens: list[Token]) -> Spans:
    """The baseline: within each stretch between punctuation marks, a bracket from every word to the end."""
    spans, end = set(), 0
    for is_punctuation, run in groupby(tokens, lambda token: token.tag == "w"):
        if not is_punctuation:
            start, end = end, end + len(list(run))
            spans |= {(at, end) for at in range(start, end)}
    return spans


def measure(sentences: list[tuple[list[Token], Spans]], parse: Callable[[list[Token]], Spans]) -> list[float]:
    """Return the percentages of the treebank's brackets that are found, and of ours that cross none of them."""
    found, consistent = [], []
    for tokens, all_gold in sentences:
        length = sum(token.tag != "w" for token in tokens)
        gold, ours = ({(s, e) for s, e in spans if 1 < e - s < length} for spans in (all_gold, parse(tokens)))
        found += [span in ours for span in gold]
        consistent += [not any(s < x < e < y or x < s < y < e for x, y in gold) for s, e in ours]
    return [100 * sum(marks) / len(marks) for marks in (found, consistent)]


def main() -> None:
    header = ["treebank", "sentences", "found", "not crossing", "baseline: found", "baseline: not crossing"]
    treebanks = {title: list(read(name)) for title, name in TREEBANKS.items()}
    rows = [[title, len(s), *measure(s, built_in), *measure(s, right_branching)] for title, s in treebanks.items()]
    print_table(header, rows, digits=1)


if __name__ == "__main__":
    main()
