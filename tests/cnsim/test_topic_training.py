import gzip
import json
import random

import numpy as np
import pytest
from click.testing import CliRunner

from cnsim.cli import main
from cnsim.lexicon.keys import keys_of
from cnsim.lexicon.topic_model import TopicModel, save_topic_model

SUBJECTS = [
    "医生 病人 医院 手术 护士 药品",
    "足球 球员 比赛 教练 球场 冠军",
    "股票 银行 利率 基金 债券 投资",
    "火车 车站 车票 铁路 旅客 列车",
]


@pytest.fixture
def documents():
    """Sorted by subject, as real corpora are."""
    choose = random.Random(0).choices
    return ["，".join(choose(subject.split(), k=40)) + "的了。" for subject in SUBJECTS for _ in range(15)]


@pytest.fixture
def corpus(tmp_path, documents):
    (path := tmp_path / "corpus.txt").write_text("\n".join(documents), "utf-8")
    return path


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def train(corpus, out, *options):
    result = run("train", "topics", corpus, "--out", out, "--topics", 8, "--alpha", 0.1, "--passes", 5, *options)
    assert result.exit_code == 0, result.output
    return (out / "topics.npy").read_bytes()


def test_a_trained_model_is_used_and_knows_which_words_share_a_subject(corpus, tmp_path):
    train(corpus, tmp_path / "model")

    def topic(a, b):
        return json.loads(run("word", a, b, "--json", "--topics", tmp_path / "model").stdout)["measures"]["topic"]

    assert topic("医生", "手术") > 0.7 > 0.3 > topic("医生", "足球")
    assert topic("医生", "电脑") is None
    assert sorted(TopicModel(tmp_path / "model").words()) == sorted(" ".join(SUBJECTS).split())


def test_the_papers_settings_are_the_defaults(corpus, tmp_path):
    result = run("train", "topics", corpus, "--out", tmp_path / "model")

    facts = json.loads((tmp_path / "model/model.json").read_text("utf-8"))
    assert (facts["topics"], facts["alpha"], facts["beta"]) == (100, 0.5, 0.1)
    assert "Training 100 topics" in result.stderr


def test_a_seed_repeats_a_run(corpus, tmp_path):
    model = tmp_path / "model"

    assert train(corpus, model, "--seed", 1) == train(corpus, model, "--seed", 1) != train(corpus, model, "--seed", 2)
    assert sorted(path.name for path in model.iterdir()) == ["keys.npy", "model.json", "topics.npy", "words.txt"]


def test_a_folder_a_compressed_file_and_other_encodings_give_the_same_model(corpus, documents, tmp_path):
    (folder := tmp_path / "folder").mkdir()
    for number, document in enumerate(documents):
        (folder / f"{number:02}.txt").write_text(
            document.replace("，", "\r\n"), ["gbk", "utf-8-sig", "utf-16"][number % 3]
        )
    (folder / "photo.jpg").write_bytes(b"\xff\xd8\xff")
    (folder / ".DS_Store").write_bytes(b"\0\1\xff")
    (packed := tmp_path / "corpus.txt.gz").write_bytes(gzip.compress(corpus.read_bytes()))

    assert train(corpus, tmp_path / "a") == train(folder, tmp_path / "b") == train(packed, tmp_path / "c")


def test_the_number_of_topics_is_chosen_by_perplexity_and_plotted(corpus, tmp_path):
    pytest.importorskip("matplotlib")

    train(corpus, tmp_path / "model", "--topics", "2,8", "--plot", tmp_path / "curve.png")

    curve = json.loads((tmp_path / "model/model.json").read_text("utf-8"))["perplexity"]
    assert 6 <= curve["8"] < curve["2"] < 24  # between knowing a document's subject and knowing nothing
    assert TopicModel(tmp_path / "model").topics == 8
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [("a.txt", b"", "too small"), ("a.txt", "只有一句话".encode(), "too small"), ("a.xz", b"plain", "Could not read")],
)
def test_a_bad_corpus_is_refused_and_the_old_model_stays(corpus, tmp_path, name, data, message):
    old = train(corpus, tmp_path / "model")
    (tmp_path / name).write_bytes(data)

    result = run("train", "topics", tmp_path / name, "--out", tmp_path / "model")

    assert result.exit_code == 1
    assert message in result.stderr
    assert (tmp_path / "model/topics.npy").read_bytes() == old


def test_a_folder_with_other_files_is_not_written_into(corpus, tmp_path):
    assert "is not a topic model" in run("train", "topics", corpus, "--out", tmp_path).stderr


def test_a_byte_per_topic_keeps_the_cosines(tmp_path):
    phi, words = np.random.default_rng(0).dirichlet([0.1] * 200, 100), [str(number) for number in range(200)]
    save_topic_model(tmp_path, words, phi)

    stored, exact = TopicModel(tmp_path).vectors(keys_of(words)), (phi / np.linalg.norm(phi, axis=0)).T

    np.testing.assert_allclose(stored @ stored.T, exact @ exact.T, atol=0.005)
