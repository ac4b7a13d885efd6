import json
from dataclasses import replace
from datetime import date

import pytest
from click.testing import CliRunner

from qa_bot.cli import main
from qa_bot.faq import Entry, FaqError
from qa_bot.service import Service
from qa_bot.settings import Settings
from qa_bot.store.errors import ConflictError
from tests.fixtures.server import wait_until

FILE = "问题,答案\n几点开门,九点\n运费多少,包邮\n".encode()


@pytest.fixture
def first_run(database_url):
    """A service on a new database, which so holds the sample FAQ."""
    service = Service(Settings(database_url=database_url))
    yield service
    service.store.database.close()


@pytest.fixture
def run(service):
    def run(*arguments):
        return CliRunner(env={"QA_BOT_DATA_DIR": str(service.settings.data_dir)}).invoke(
            main, list(map(str, arguments))
        )

    return run


def answers(service, bot="default"):
    return [entry.answer for entry in service.store.entries.all(bot)]


def test_the_first_import_removes_the_samples_that_were_not_edited(first_run):
    sample, *others = first_run.store.entries.all("default")
    first_run.store.entries.update("default", replace(sample, answer="我改过的"))
    preview = first_run.imports.preview("default", FILE, "a.csv")
    assert list(preview.plan.removed) == others

    for _ in range(2):  # the samples that a rollback brings back are samples still
        first_run.imports.apply("default", FILE, "a.csv")
        assert answers(first_run) == [entry.answer for entry in preview.entries] == ["我改过的", "九点", "包邮"]
        first_run.store.history.roll_back("default", 2)


def test_deleted_samples_do_not_come_back_at_a_restart(first_run):
    first_run.store.history.roll_back("default", 0)

    assert answers(Service(first_run.settings)) == []


def test_importing_a_file_again_changes_nothing(service):
    service.imports.apply("default", FILE, "a.csv")
    reply = service.ask("default", "运费是多少钱")

    service.imports.apply("default", FILE, "a.csv", replace=True)

    assert service.bot("default").version == 1
    assert service.ask("default", "运费是多少钱") == reply


def test_a_refused_file_and_a_stale_preview_change_nothing(service, fill):
    version = service.imports.preview("default", FILE, "a.csv", replace=True).version
    fill(("怎么退款", "预览之后加的"))

    with pytest.raises(ConflictError):
        service.imports.apply("default", FILE, "a.csv", replace=True, expected_version=version)
    with pytest.raises(FaqError):
        service.imports.apply("default", b"", "a.csv", replace=True)

    assert answers(service) == ["预览之后加的"]


def test_merging_cannot_grow_a_faq_past_the_limit_of_one_file(service, fill, monkeypatch):
    monkeypatch.setattr("qa_bot.service.imports.MAX_WORDINGS", 2)
    fill(("怎么退款", "找客服"))

    with pytest.raises(FaqError, match="3 个问法"):
        service.imports.apply("default", FILE, "a.csv")


def test_an_edit_made_while_a_file_is_compared_survives_the_merge(service, fill):
    def edit_meanwhile(stage):
        if stage == "saving":
            fill(Entry("", "几点开门", "八点", similar=("营业时间",)), ("怎么退款", "找客服"))

    service.imports.apply("default", FILE, "a.csv", report=edit_meanwhile)

    assert answers(service) == ["九点", "找客服", "包邮"]
    assert service.store.entries.get("default", "1").entry.similar == ("营业时间",)


@pytest.mark.parametrize(("data", "stage", "count"), [(FILE, "done", 2), (b"\0\1\2", "failed", 0)])
def test_an_upload_is_imported_in_the_background_and_says_how_it_ended(service, data, stage, count):
    uploads = service.store.uploads
    token = uploads.add("default", "a.csv", data)

    service.imports.start(token)

    wait_until(lambda: uploads.progress(token).percent == 100)
    assert (uploads.progress(token).stage, len(answers(service))) == (stage, count)
    assert uploads.progress(token).message


@pytest.mark.parametrize("name", ["faq.xlsx", "faq.jsonl"])
def test_an_export_imports_into_a_new_bot_as_the_same_faq(service, fill, run, tmp_path, name):
    entries = fill(
        Entry(
            "",
            "怎么退款",
            '先登录，\n再点"退款"',
            ("怎么退钱", "退款流程"),
            ("怎么退货",),
            category="售后",
            related=("2",),
        ),
        Entry("", "=1+1", "=2", enabled=False, valid_until=date(2030, 1, 1), other_answers=("二",)),
    )

    assert run("export", tmp_path / name).exit_code == 0
    result = run("import", tmp_path / name, "--bot", "copy", "--json")

    assert json.loads(result.stdout)["entries"] == 2
    assert service.store.entries.all("copy") == entries


def test_a_dry_run_names_each_skipped_row_and_changes_nothing(service, run, tmp_path):
    (tmp_path / "a.csv").write_bytes(FILE + "怎么开发票,\n".encode())

    results = [run("import", tmp_path / "a.csv", "--dry-run", "--bot", bot) for bot in ("default", "new")]

    assert all("第 4 行" in result.stdout and "新增 2 条" in result.stdout for result in results)
    assert [(bot.name, bot.version) for bot in service.store.bots.all()] == [("default", 0)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["import", "missing.csv"], "missing.csv"),
        (["export", "faq.csv"], ".xlsx or .jsonl"),
        (["export", "faq.xlsx", "--bot", "nobody"], "nobody"),
        (["export", "missing/faq.xlsx"], "Cannot write"),
    ],
)
def test_a_mistake_on_the_command_line_gets_one_line(run, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)

    result = run(*arguments)

    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr


def test_the_password_command_resets_the_password(service, run):
    password = run("password").stdout.split()[1]

    assert service.store.login.accepts(password)
