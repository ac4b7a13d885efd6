"""How long the admin's pages take on a small FAQ and a large one: `python -m benchmarks.admin_pages`.

The FAQs are numbered copies of the sample. Requests go through Flask's test client, to SQLite.
"""

import json
import time
from collections.abc import Callable
from io import BytesIO
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.markdown import print_table
from qa_bot.service import Service
from qa_bot.service.imports import sample_entries
from qa_bot.settings import Settings
from qa_bot.web.app import create_app

SIZES = (1_000, 100_000)
BOT = "/admin/bots/default/"
PASSWORD = "benchmark"
PAGES = {
    "overview": "",
    "entries, first page": "entries",
    "entries, last page": "entries?page=9999",
    "entries, search": "entries?q=退款",
    "entries, one category": "entries?category=分类7",
    "editor": "entries/500",
    "search for a related entry": "entries/choices?q=退款",
    "history": "history",
    "the import's changes": "history/2",
}


def faq_file(size: int) -> bytes:
    records = (
        {"question": f"{number}号店{entry.question}", "answer": entry.answer, "category": f"分类{number % 50}"}
        for number, entry in zip(range(size), cycle(sample_entries()))
    )
    return "\n".join(json.dumps(record, ensure_ascii=False) for record in records).encode()


def milliseconds(action: Callable[[], object]) -> int:
    start = time.perf_counter()
    action()
    return round(1000 * (time.perf_counter() - start))


def measure(size: int, folder: Path) -> dict[str, int]:
    service = Service(Settings(data_dir=folder))
    service.store.login.set_password(PASSWORD)
    app = create_app(service)
    app.config["WTF_CSRF_ENABLED"] = False
    client = app.test_client()
    client.post("/admin/login", data={"password": PASSWORD})

    def request(path: str, **form: object) -> Callable[[], None]:
        def send() -> None:
            response = client.open(path, method="POST" if form else "GET", data=form, follow_redirects=True)
            assert response.status_code == 200 and response.request.path.startswith(BOT), path

        return send

    preview = client.post(f"{BOT}import", data={"file": (BytesIO(faq_file(size)), "faq.jsonl")}).location

    def confirm() -> None:
        progress = client.post(f"{preview}/start", data={"version": 1}).location
        while "Refresh" in client.get(progress).headers:
            time.sleep(0.05)

    times = {"import preview": milliseconds(request(preview)), "import": milliseconds(confirm)}
    assert service.store.entries.count("default") == size
    times |= {name: min(milliseconds(request(BOT + path)) for _ in range(3)) for name, path in PAGES.items()}
    entry = {"question": "改过的问题", "answer": "改过的答案", "revision": 2, "enabled": "on"}
    blanks = dict.fromkeys(["similar", "counter_examples", "category", "valid_from", "valid_until"], "")
    changes = {
        "save an entry": request(f"{BOT}entries/500", **entry, **blanks),
        "undo that": request(f"{BOT}history/2/restore", revision=3),
        "turn every entry off": request(f"{BOT}entries", action="disable", every=size),
        "export to Excel": request(f"{BOT}export.xlsx"),
    }
    return times | {name: milliseconds(action) for name, action in changes.items()}


def main() -> None:
    with TemporaryDirectory() as folder:
        columns = [measure(size, Path(folder, str(size))) for size in SIZES]
    header = ["page", *(f"ms at {size:,} entries" for size in SIZES)]
    print_table(header, ([name, *(column[name] for column in columns)] for name in columns[0]))


if __name__ == "__main__":
    main()
