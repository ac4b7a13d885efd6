import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from cnsim import CnsimError
from cnsim.lexicon import Lexicon
from cnsim.words.scores import score_texts

HOWNET = "男人\tN\thuman|人,male|男\n女人\tN\thuman|人,female|女\n"
CILIN = "Ab01A01= 男人 男子\nAb01B01= 女人 女子\n"
HIERARCHY = "0 sex|性别 0\n1 male|男 0\n2 female|女 0\n"


@pytest.fixture
def cache(tmp_path, monkeypatch, wheel):
    monkeypatch.setenv("CNSIM_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def mirror(cache, wheel, monkeypatch):
    """The only package index that pip knows. It serves `body` for the wheel, and counts the downloads."""

    class Mirror(BaseHTTPRequestHandler):
        body, size, downloads = wheel.read_bytes(), wheel.stat().st_size, 0

        def do_GET(self):
            is_wheel = self.path.endswith(".whl")
            Mirror.downloads += is_wheel
            page = f'<!DOCTYPE html><a href="/{wheel.name}">{wheel.name}</a>'.encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/zip" if is_wheel else "text/html")
            self.send_header("Content-Length", str(self.size if is_wheel else len(page)))
            self.end_headers()
            self.wfile.write(self.body if is_wheel else page)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        for name in [name for name in os.environ if name.startswith("PIP_")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{server.server_port}/simple")
        monkeypatch.setenv("PIP_NO_CACHE_DIR", "1")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield Mirror
        server.shutdown()


@pytest.fixture
def own(tmp_path, mirror):
    """A user's folder with tiny dictionaries."""
    (folder := tmp_path / "own").mkdir()
    (folder / "hownet.txt").write_text(HOWNET, "utf-8")
    (folder / "cilin.txt").write_text(CILIN, "utf-8")
    return folder


def man_and_woman(lexicon):
    return score_texts(lexicon, [("男人", "女人")]).hownet.item()


def test_two_first_runs_at_once_download_once_and_show_progress(mirror, cache):
    command = [sys.executable, "-c", "from cnsim.cli import main; main()", "fetch"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) for _ in range(2)]
    output = b"".join(run.communicate()[0] for run in runs)

    assert [run.returncode for run in runs] == [0, 0]
    assert mirror.downloads == 1
    assert b"Downloading HowNet and CiLin" in output
    assert len(list(cache.glob("*.npz"))) == 1


@pytest.mark.parametrize("spoil", [lambda body: body[:100_000], lambda body: body[::-1]], ids=["cut off", "altered"])
def test_a_bad_download_leaves_nothing_and_says_how_to_supply_a_folder(mirror, cache, spoil):
    mirror.body = spoil(mirror.body)

    with pytest.raises(CnsimError, match="CNSIM_DATA_DIR") as error:
        Lexicon()

    assert mirror.downloads
    assert "\n" not in str(error.value)
    assert {path.name for path in cache.iterdir()} <= {"lock"}


def test_the_wheel_in_the_users_folder_needs_no_network_but_must_be_intact(mirror, wheel, tmp_path, monkeypatch):
    monkeypatch.setenv("CNSIM_DATA_DIR", str(tmp_path))
    (tmp_path / wheel.name).write_bytes(mirror.body[:-1])
    with pytest.raises(CnsimError, match="damaged"):
        Lexicon()

    shutil.copy(wheel, tmp_path)

    assert man_and_woman(Lexicon()) == pytest.approx(0.5 + 0.5 * (1 + 1.6 / 21.6) / 2)
    assert mirror.downloads == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_a_hierarchy_that_is_added_later_is_used_however_it_was_saved(own, mirror, encoding):
    assert not Lexicon(own).has_hierarchy

    (own / "WHOLE.DAT").write_text(HIERARCHY, encoding, newline="\r\n")

    assert Lexicon(own).has_hierarchy
    assert man_and_woman(Lexicon(own)) == pytest.approx(0.5 + 0.5 * 1.6 / 3.6)
    assert mirror.downloads == 0


@pytest.mark.parametrize(
    "spoil",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: data.replace(b"female", b"FEMALE")],
    ids=["emptied", "truncated", "altered"],
)
def test_damaged_compiled_data_is_compiled_again_and_harms_no_running_process(own, cache, spoil):
    Lexicon(own)
    running = Lexicon(own)
    [compiled] = cache.glob("*.npz")
    compiled.write_bytes(spoil(compiled.read_bytes()))

    assert man_and_woman(running) == man_and_woman(Lexicon(own)) > 0.5
    assert b"female" in compiled.read_bytes()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("hownet.txt", HOWNET + "没有释义\n", r"hownet\.txt, line 3"),
        ("cilin.txt", "", r"cilin\.txt is empty"),
        ("WHOLE.DAT", "1 male|男 0\n", "does not lead up to a root"),
        ("WHOLE.DAT", "1 male|男 2\n2 female|女 1\n", "does not lead up to a root"),
    ],
)
def test_a_faulty_file_is_named(own, name, text, message):
    (own / name).write_text(text, "utf-8")

    with pytest.raises(CnsimError, match=message):
        Lexicon(own)


@pytest.mark.parametrize(
    ("definitions", "message"),
    [
        ([",".join(f"s{n}" for n in range(18))], "over 16 items"),
        ([f"human|人,s{n // 100},t{n % 100}" for n in range(10_001)], "the limit is 10000"),
    ],
    ids=["long", "many"],
)
def test_a_hownet_too_large_to_work_out_beforehand_is_refused(own, definitions, message):
    (own / "hownet.txt").write_text("".join(f"人\tN\t{definition}\n" for definition in definitions), "utf-8")

    with pytest.raises(CnsimError, match=message):
        Lexicon(own)


def test_a_folder_without_language_files_is_not_silently_ignored(tmp_path):
    for folder in tmp_path, tmp_path / "misspelt":
        with pytest.raises(CnsimError, match="not a folder with language files"):
            Lexicon(folder)


def test_a_cache_that_cannot_be_written_names_its_setting(own, cache):
    cache.write_text("a file in the folder's place")

    with pytest.raises(CnsimError, match="CNSIM_CACHE_DIR"):
        Lexicon(own)
