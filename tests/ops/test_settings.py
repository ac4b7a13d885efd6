from dataclasses import fields
from pathlib import Path

import pytest
from click.testing import CliRunner

from qa_bot.cli import main
from qa_bot.settings import VARIABLES, Settings, SettingsError
from tests.fixtures.server import free_port


def doctor(tmp_path, **variables):
    return CliRunner(env={"QA_BOT_DATA_DIR": str(tmp_path / "data")} | variables).invoke(main, ["doctor"])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("QA_BOT_PROXIES", "true"),
        ("QA_BOT_PUBLIC_URL", "example.com"),
        ("QA_BOT_PUBLIC_URL", "https://example.com:http/"),
        ("QA_BOT_PUBLIC_URL", "https://example.com/bot?x=1"),
        ("QA_BOT_ALLOWED_HOSTS", "https://example.com"),
        ("QA_BOT_RATE_LIMIT", "100"),
        ("QA_BOT_PARSER", "jieba"),
        ("QA_BOT_TOPICS", "/no/such/folder"),
        ("QA_BOT_REDIS_URL", "user:hunter2@localhost:6379"),
        ("QA_BOT_DATABASE_URL", "mysql://user:hun/ter2@localhost/faq"),
        ("QA_BOT_DATABASE_URL", "sqlite:///:memory:"),
        ("QA_BOT_ADMIN_PASSWORD_FILE", "/no/such/file"),
    ],
)
def test_a_bad_value_is_refused_by_name_without_showing_a_password(name, value):
    with pytest.raises(SettingsError, match=f"{name}.* must ") as refusal:
        Settings.from_env({name: value})

    assert "hun" not in str(refusal.value)


def test_a_misspelt_name_is_refused_but_those_that_kubernetes_sets_are_not():
    with pytest.raises(SettingsError, match="Did you mean QA_BOT_ADMIN_PASSWORD"):
        Settings.from_env({"QA_BOT_ADMIN_PASWORD": "x"})

    assert Settings.from_env({"QA_BOT_PORT": "tcp://10.0.0.1:80", "QA_BOT_SERVICE_HOST": "10.0.0.1"}) == Settings()


def test_values_are_tidied_and_a_secret_may_be_in_a_file(tmp_path):
    (tmp_path / "secret").write_text("from a file\n")

    settings = Settings.from_env(
        {
            "QA_BOT_PUBLIC_URL": "HTTPS://Example.com/Help/",
            "QA_BOT_ALLOWED_HOSTS": "Bot.lan, app",
            "QA_BOT_RATE_LIMIT": "off",
            "QA_BOT_REDIS_URL": "",
            "QA_BOT_ADMIN_PASSWORD_FILE": str(tmp_path / "secret"),
        }
    )

    assert settings == Settings(
        public_url="https://example.com/Help",
        allowed_hosts=("bot.lan", "app"),
        rate_limit="",
        admin_password="from a file",
    )


def test_every_setting_has_a_variable_and_is_documented():
    manual = (Path(__file__).parents[2] / "docs/deployment.md").read_text(encoding="utf-8")

    assert {f"QA_BOT_{field.name.upper()}" for field in fields(Settings)} == VARIABLES.keys()
    assert [name for name in VARIABLES if f"| `{name}`" not in manual] == []


def test_the_doctor_passes_a_healthy_install(service, fill, redis_server, tmp_path):
    fill(("几点开门", "九点"))

    result = doctor(tmp_path, QA_BOT_REDIS_URL=redis_server.url)

    assert result.exit_code == 0, result.output
    assert "default: 1 entries" in result.output


def test_the_doctor_names_each_fault_and_creates_nothing(tmp_path):
    nobody = f"user:hunter2@127.0.0.1:{free_port()}"

    result = doctor(tmp_path, QA_BOT_REDIS_URL=f"redis://{nobody}", QA_BOT_DATABASE_URL=f"postgresql://{nobody}/faq")

    failed = [line.split()[1] for line in result.output.splitlines() if line.startswith("FAIL")]
    assert (result.exit_code, failed) == (1, ["database", "Redis"])
    assert "hunter2" not in result.output
    assert not (tmp_path / "data").exists()


def test_the_doctor_finds_a_damaged_database(empty_database, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/qa-bot.sqlite3").write_bytes(empty_database.read_bytes()[:20_000])

    result = doctor(tmp_path)

    assert (result.exit_code, "restore a backup" in result.output) == (1, True)
