"""Liu & Li's and Tian & Zhao's measures, one pair at a time and straight from the text, to check the arrays against."""

import math
from collections import defaultdict
from itertools import product


class PlainHowNet:
    def __init__(self, senses, hierarchy=""):
        self.senses = defaultdict(list)
        for line in senses.splitlines():
            word, _, definition = line.split("\t")
            self.senses[word.strip()].append(definition.strip())
        rows = [line.split() for line in hierarchy.splitlines()]
        self.parents = {number: parent for number, _, parent in rows}
        self.numbers = {name: number for number, name, _ in reversed(rows)}

    def words(self, a, b):
        return max((self.sense(x, y) for x, y in product(self.senses[a], self.senses[b])), default=math.nan)

    def sense(self, a, b):
        if a[0] == "{" or b[0] == "{":
            return self.sets(a[1:-1].split(","), b[1:-1].split(",")) if a[0] == b[0] else 0
        (first_a, others_a, *keyed_a), (first_b, others_b, *keyed_b) = self.parts(a), self.parts(b)
        sims = [self.item(first_a, first_b), self.sets(others_a, others_b), *map(self.keyed, keyed_a, keyed_b)]
        return sum(beta * math.prod(sims[: i + 1]) for i, beta in enumerate([0.5, 0.2, 0.17, 0.13]))

    def parts(self, definition):
        items = [item.strip() for item in definition.split(",")]
        first, others, roles, symbols = None, [], defaultdict(list), defaultdict(list)
        for item in items:
            if item[0] in "#%$*+&@?!~^":
                symbols[item[0]].append(item[1:])
            elif item[0] != "(" and "=" in item:
                role, value = item.split("=", 1)
                roles[role].append(value)
            elif item[0] != "(" and not first:
                first = item
            else:
                others.append(item)
        return first or items[0], others, roles, symbols

    def keyed(self, a, b):
        shared = a.keys() & b.keys()
        return sum(self.sets(a[key], b[key]) for key in shared) / len(shared) if shared else 1

    def sets(self, a, b):
        a, b, size, total = list(a), list(b), max(len(a), len(b)), 0
        while a and b:
            x, y = max(product(a, b), key=lambda pair: self.item(*pair))
            total += self.item(x, y)
            a.remove(x)
            b.remove(y)
        return (total + 0.2 * len(a + b)) / size if size else 1

    def item(self, a, b):
        if a == b:
            return 1
        if a[0] == "(" or b[0] == "(":
            return 0 if a[0] == b[0] else 0.2
        above_a, above_b = self.ancestors(a), self.ancestors(b)
        return 1.6 / (1.6 + (len(above_a ^ above_b) if above_a & above_b else 20))

    def ancestors(self, sememe):
        found, number = set(), self.numbers.get(sememe)
        while number is not None and number not in found:
            found.add(number)
            number = self.parents[number]
        return found


class PlainCilin:
    def __init__(self, text):
        self.lines, self.children = defaultdict(list), defaultdict(set)
        for number, line in enumerate(text.splitlines()):
            code, *words = line.split()
            labels = ord(code[0]), ord(code[1]), int(code[2:4]), ord(code[4]), int(code[5:7])
            for word in words:
                self.lines[word].append((labels, code[7], number))
            for level in range(5):
                self.children[labels[:level]].add(labels[level])

    def words(self, a, b):
        if a == b and self.lines[a]:
            return 1
        return max((self.codes(x, y) for x, y in product(self.lines[a], self.lines[b])), default=math.nan)

    def codes(self, a, b):
        if a == b:
            return 1 if a[1] == "=" else 0.5
        if a[0] == b[0]:  # two lines that were given one code count as two branches, side by side
            return 0.96 * math.cos(math.radians(2))
        level = next(level for level in range(5) if a[0][level] != b[0][level])
        if level == 0:
            return 0.1
        n, k = len(self.children[a[0][:level]]), abs(a[0][level] - b[0][level])
        return max(0, [0.65, 0.8, 0.9, 0.96][level - 1] * math.cos(math.radians(n)) * (n - k + 1) / n)
