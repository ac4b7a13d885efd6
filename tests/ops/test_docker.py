import json
import shutil
import subprocess
from pathlib import Path

import pytest

from qa_bot.settings import Settings


def compose(folder, *options):
    if not shutil.which("docker-compose"):
        pytest.skip("needs docker-compose")
    shutil.copy(Path(__file__).parents[2] / "docker-compose.yml", folder)
    command = ["docker-compose", *options, "config", "--format", "json"]
    return json.loads(subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout)["services"]


def test_compose_needs_no_settings_and_publishes_only_the_app_on_loopback(tmp_path):
    services = compose(tmp_path)

    published = {name: [port["host_ip"] for port in service.get("ports", [])] for name, service in services.items()}
    assert published == {"app": ["127.0.0.1"], "redis": []}
    assert Settings.from_env(services["app"]["environment"]).redis_url


def test_the_postgres_profile_takes_its_settings_from_the_env_file(tmp_path):
    (tmp_path / ".env").write_text(
        "POSTGRES_PASSWORD=secret\nQA_BOT_DATABASE_URL=postgresql://qabot:${POSTGRES_PASSWORD}@postgres/qabot\n"
    )

    services = compose(tmp_path, "--profile", "postgres")

    assert Settings.from_env(services["app"]["environment"]).database == "postgresql://qabot:secret@postgres/qabot"
    assert services["postgres"]["environment"]["POSTGRES_PASSWORD"] == "secret"
    assert "ports" not in services["postgres"]
