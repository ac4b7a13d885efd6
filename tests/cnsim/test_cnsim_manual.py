import doctest
import re
from pathlib import Path

import pytest

from cnsim.cli import main
from cnsim.words.methods import METHODS

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["cnsim.md", "papers.md"])
def test_the_examples_give_what_they_show(page):
    examples = "\n".join(re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL))

    failed, attempted = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, page, page, 0))

    assert attempted
    assert not failed


def test_every_measure_and_training_option_is_documented():
    options = [parameter.opts[-1] for parameter in main.commands["train"].commands["topics"].params[1:]]
    manual = (DOCS / "cnsim.md").read_text("utf-8")

    assert [name for name in [*(f"`{method}`" for method in METHODS), *options] if name not in manual] == []
