"""The stanza parser, through a real pipeline whose tiny tagger and parser are trained here."""

import json
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from cnsim.errors import CnsimError
from cnsim.sentences.parsers import load_parser
from cnsim.text import Segmenter

needs_stanza = pytest.mark.skipif(not (find_spec("stanza") and find_spec("torch")), reason="needs the stanza extra")
pytestmark = pytest.mark.filterwarnings("ignore")

TREES = """
(ROOT (IP (NP (PN 我)) (VP (VC 是) (NP (NN 学生))) (PU 。)))
(ROOT (IP (NP (PN 你)) (VP (VC 是) (NP (NN 老师))) (PU 。)))
(ROOT (IP (VP (ADVP (AD 怎么)) (VP (VV 退款))) (PU ?)))
"""
STUDENT = ["IP", ["NP", ["PN", "我"]], ["VP", ["VC", "是"], ["NP", ["NN", "学生"]]]]
REFUND = ["IP", ["VP", ["ADVP", ["AD", "怎么"]], ["VP", ["VV", "退款"]]]]


def train_tagger(folder, trees):
    from stanza.models import tagger

    sentences = [
        "".join(
            f"{at}\t{leaf.children[0].label}\t_\tX\t{leaf.label}\t_\t{at - 1}\tdep\t_\t_\n"
            for at, leaf in enumerate(tree.yield_preterminals(), 1)
        )
        for tree in trees
    ]
    conllu = folder / "tags.conllu"
    conllu.write_text("\n".join(sentences * 4) + "\n", encoding="utf-8")
    options = """--shorthand zh-hans_tiny --save_name tiny.pt --cpu --no_pretrain --no_char --word_cutoff 0 --seed 1
        --max_steps 60 --eval_interval 60 --hidden_dim 16 --num_layers 1 --dropout 0 --word_dropout 0 --lr 0.03
        --deep_biaff_hidden_dim 16 --composite_deep_biaff_hidden_dim 16"""
    files = ["--train_file", str(conllu), "--eval_file", str(conllu), "--save_dir", str(folder / "pos")]
    tagger.train(tagger.parse_args([*options.split(), *files]))


def train_parser(folder, trees):
    import torch
    from stanza.models import constituency_parser
    from stanza.models.common.foundation_cache import FoundationCache
    from stanza.models.constituency import parser_training as training
    from stanza.utils.pretrain import convert_pretrain

    torch.manual_seed(1)
    words = sorted({word for tree in trees for word in tree.leaf_labels()})
    rows = np.random.default_rng(1).normal(size=(len(words), 8))
    lines = [" ".join([word, *map(str, row)]) for word, row in zip(words, rows, strict=True)]
    (folder / "vectors.txt").write_text("\n".join([f"{len(words)} 8", *lines]), encoding="utf-8")
    vectors = str(folder / "pretrain/tiny.pt")
    convert_pretrain.main([vectors, str(folder / "vectors.txt")])

    options = """--cpu --shorthand zh-hans_tiny --no_multistage --hidden_size 32 --seed 1 --optim adamw
        --learning_rate 0.01 --word_dropout 0 --predict_dropout 0 --lstm_layer_dropout 0 --lstm_input_dropout 0"""
    args = constituency_parser.parse_args([*options.split(), "--wordvec_pretrain_file", vectors])
    trainer, sequences, _, _ = training.build_trainer(args, trees, trees, [], FoundationCache(), None)
    targets = {transition: torch.tensor([at]) for at, transition in enumerate(trainer.transitions)}
    data, loss = training.compose_train_data(trees, sequences), torch.nn.CrossEntropyLoss(reduction="sum")
    for epoch in range(60):
        training.train_model_one_epoch(epoch, trainer, targets, lambda x: x, loss, data, None, args)
    (folder / "constituency").mkdir()
    trainer.save(str(folder / "constituency/tiny.pt"), save_optimizer=False)


@pytest.fixture(scope="module")
def resources(tmp_path_factory):
    """Where stanza looks for models. It reads the variable once, as it is imported."""
    folder = tmp_path_factory.mktemp("stanza") / "resources"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STANZA_RESOURCES_DIR", str(folder))
        import stanza  # noqa: F401
    return folder


@pytest.fixture(scope="module")
def trained(resources):
    from stanza.models.constituency.tree_reader import read_trees

    folder = resources.with_name("trained")
    (folder / "zh-hans").mkdir(parents=True)
    train_tagger(folder / "zh-hans", read_trees(TREES))
    train_parser(folder / "zh-hans", read_trees(TREES))
    language = {
        "packages": {"default": dict.fromkeys(["tokenize", "pos", "constituency"], "tiny")},
        "tokenize": {"tiny": {}},
        "pos": {"tiny": {}},
        "constituency": {"tiny": {"dependencies": [{"model": "pretrain", "package": "tiny"}]}},
    }
    (folder / "resources.json").write_text(json.dumps({"zh-hans": language}))
    return folder


@pytest.fixture
def parse(resources, trained):
    resources.symlink_to(trained)
    parser = load_parser("stanza")
    yield lambda *texts: [tree.as_list() for tree in parser.parse([Segmenter().cut(text) for text in texts])]
    resources.unlink()


def leaves(tree):
    return [tree] if isinstance(tree, str) else [leaf for child in tree[1:] for leaf in leaves(child)]


@needs_stanza
def test_a_batch_gets_the_models_trees_in_order_without_punctuation(parse):
    assert parse("我是学生。", "", "怎么退款?", "???") == [STUDENT, ["IP"], REFUND, ["IP"]]


@needs_stanza
def test_each_sentence_of_a_message_is_parsed_on_its_own(parse):
    assert parse("我是学生。怎么退款?") == [["IP", STUDENT, REFUND]]


@needs_stanza
def test_a_batch_larger_than_the_pipelines_keeps_its_order(parse):
    assert parse(*["我是学生。", "怎么退款?", "怎么退款?"] * 100) == [STUDENT, REFUND, REFUND] * 100


@needs_stanza
def test_unknown_words_and_brackets_keep_their_places(parse):
    assert leaves(parse("我是(vip)用户。")[0]) == ["我", "是", "vip", "用户"]


@needs_stanza
def test_missing_models_are_named_with_the_command_that_fetches_them(resources):
    with pytest.raises(CnsimError, match=r"stanza\.download\('zh-hans'"):
        load_parser("stanza").parse([Segmenter().cut("怎么退款")])


def test_a_missing_extra_is_named_with_the_command_that_installs_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "stanza", None)

    with pytest.raises(CnsimError, match=r"pip install '\.\[stanza\]'"):
        load_parser("stanza")


def test_an_unknown_parser_is_refused_with_the_choices():
    with pytest.raises(CnsimError, match="builtin or stanza"):
        load_parser("stanford")
