"""The encoder extra, on the real MiniLM."""

import sys

import numpy as np
import pytest

from benchmarks.peers import MINILM
from cnsim import CnsimError
from cnsim.encoder import Encoder
from cnsim.words.vectors import unit

FAQ = ["下雨天演出会取消吗", "可以带宠物入场吗", "儿童需要买票吗", "停车场怎么收费"]


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    pytest.importorskip("sentence_transformers", reason="needs the encoder extra")
    return Encoder(MINILM, tmp_path_factory.mktemp("encodings"))


def test_an_encoder_is_further_evidence(bot, encoder):
    asked = "Will the show be cancelled when it rains?"
    plain, encoded = bot(*FAQ).ask(asked), bot(*FAQ, encoder=encoder).ask(asked)
    points = {part["name"]: part["points"] for part in encoded.candidates[0].breakdown["parts"]}

    assert encoded.candidates[0].entry.question == FAQ[0]
    assert encoded.confidence > plain.confidence
    assert points["encoded_wording"] > 0


def test_stored_wordings_are_encoded_once_and_visitors_questions_are_not_kept(bot, encoder, tmp_path, monkeypatch):
    first, second, encoded = Encoder(MINILM, tmp_path), Encoder(MINILM, tmp_path), []
    monkeypatch.setattr(first, "encode", encoder.encode)
    monkeypatch.setattr(second, "encode", lambda texts: encoded.extend(texts) or encoder.encode(texts))
    bot(*FAQ, encoder=first).ask("能带狗吗")

    bot(*FAQ, "有寄存处吗", encoder=second).ask("能带狗吗")

    assert encoded == ["有寄存处吗", "有寄存处吗 请在设置页面中操作。", "能带狗吗"]


def test_a_model_whose_cosines_are_all_high_gives_the_same_confidence(bot, encoder, tmp_path, monkeypatch):
    def squeezed(texts):
        return unit(np.pad(encoder.encode(texts), [(0, 0), (0, 1)], constant_values=2))  # cosines from 0.8 up

    other = Encoder("squeezed", tmp_path)
    monkeypatch.setattr(other, "encode", squeezed)

    for asked in ("能带狗吗", "今天吃什么"):
        expected = bot(*FAQ, encoder=encoder).ask(asked).confidence
        assert bot(*FAQ, encoder=other).ask(asked).confidence == pytest.approx(expected, abs=0.01)


def test_a_folder_that_holds_no_model_is_named(encoder, tmp_path):
    with pytest.raises(CnsimError, match=tmp_path.name):
        Encoder(str(tmp_path), tmp_path / "cache").encode(["你好"])


def test_a_missing_extra_gives_the_install_command(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)

    with pytest.raises(CnsimError, match=r"pip install '\.\[encoder\]'"):
        Encoder(MINILM, tmp_path).encode(["你好"])
