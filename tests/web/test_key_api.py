"""The routes behind a key."""

from io import BytesIO

import pytest

BOT = "/api/v1/bots/default"
ENTRIES = f"{BOT}/faq/entries"
CSV = "问题,答案\n怎么开发票,在订单页申请。\n几点开门,九点。\n"


@pytest.fixture
def owner(app, service):
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {service.store.keys.create('default', 'CI')}"
    return client


def publish(owner, content, query="", name="faq.csv", **form):
    data = content.encode() if isinstance(content, str) else content
    return owner.post(f"{BOT}/faq/import?{query}", data={"file": (BytesIO(data), name), **form})


def questions(owner):
    return [entry["question"] for entry in owner.get(ENTRIES).json["entries"]]


def test_every_route_but_the_public_ones_refuses_a_missing_wrong_foreign_or_revoked_key(client, service):
    keys = service.store.keys
    service.store.bots.create("other")
    foreign, revoked = keys.create("other", ""), keys.create("default", "")
    keys.revoke("default", keys.all("default")[0].id)
    routes = [
        (method, path.format(bot="default", id="1"), "security" in operation)
        for path, item in client.get("/api/v1/openapi.json").json["paths"].items()
        for method, operation in item.items()
        if method != "parameters" and not {"public", "anyq"} & set(operation["tags"])
    ]

    assert len(routes) == 10
    for method, path, documented in routes:
        assert documented
        for header in ("", "Bearer", "Bearer qab_0", f"Bearer {foreign}", f"Bearer {revoked}"):
            assert client.open(path, method=method, headers={"Authorization": header}).status_code == 401


def test_an_entry_is_added_changed_and_deleted_and_visitors_see_each_step(owner, client):
    def answer():
        return client.post(f"{BOT}/ask", json={"question": "什么时候营业"}).json["answer"]

    added = owner.post(ENTRIES, json={"question": "几点开门", "answer": "九点", "similar": ["什么时候营业"]})
    url = f"{ENTRIES}/{added.json['id']}"
    assert (added.status_code, answer()) == (201, "九点")

    changed = owner.patch(url, json={"answer": "十点", "valid_until": "2999-12-31"}).json
    assert (changed["similar"], changed["valid_until"], answer()) == (["什么时候营业"], "2999-12-31", "十点")
    assert owner.get(url).json == changed

    assert (owner.delete(url).status_code, answer()) == (204, None)
    assert owner.delete(url).status_code == 404


def test_an_entry_that_was_read_can_be_sent_back(owner):
    entry = owner.post(ENTRIES, json={"question": "几点开门", "answer": "九点"}).json

    assert owner.patch(f"{ENTRIES}/1", json=entry | {"answer": "十点"}).json["answer"] == "十点"
    assert owner.patch(f"{ENTRIES}/1", json=entry | {"answer": "八点"}).json["error"]["code"] == "conflict"


def test_a_repeated_question_or_an_empty_answer_is_refused(owner, fill):
    fill(("几点开门", "九点"))

    assert owner.post(ENTRIES, json={"question": "几点开门？", "answer": "十点"}).status_code == 409
    assert owner.post(ENTRIES, json={"question": "几点关门", "answer": " "}).status_code == 422


def test_the_list_is_searched_and_paged_and_ends(owner):
    publish(owner, CSV)

    pages = [owner.get(f"{ENTRIES}?per_page=1&page={page}").json["entries"] for page in (1, 2, 3)]

    assert [[entry["id"] for entry in page] for page in pages] == [["1"], ["2"], []]
    assert owner.get(f"{ENTRIES}?text=发票").json["total"] == 1


def test_a_file_is_tried_then_merged_then_replaces_the_faq(owner, fill):
    fill(("怎么停车", "地下二层。"))

    assert publish(owner, CSV, "dry_run=true").json["added"] == 2
    assert questions(owner) == ["怎么停车"]
    assert publish(owner, CSV).json["total"] == 3
    assert publish(owner, CSV, "replace=true").json["removed"] == 1
    assert questions(owner) == ["怎么开发票", "几点开门"]


def test_a_misspelt_or_misplaced_dry_run_publishes_nothing(owner):
    assert publish(owner, CSV, "dryrun=true").status_code == 422
    assert publish(owner, CSV, dry_run="true").status_code == 422
    assert questions(owner) == []


def test_an_unreadable_file_is_refused_and_removes_nothing(owner, fill):
    fill(("怎么停车", "地下二层。"))

    assert publish(owner, b"", "replace=true").json["error"]["code"] == "invalid"
    assert owner.post(f"{BOT}/faq/import").json["error"]["fields"].keys() == {"file"}
    assert questions(owner) == ["怎么停车"]


def test_a_file_may_be_larger_than_other_bodies(owner):
    rows = "".join(f"第{number}条的内容,{'长' * 20_000}\n" for number in range(20))

    assert publish(owner, f"问题,答案\n{rows}", "dry_run=true").json["entries"] == 20


@pytest.mark.parametrize("format", ["jsonl", "xlsx"])
def test_an_export_imports_unchanged(owner, format):
    publish(owner, CSV)

    export = owner.get(f"{BOT}/faq/export?format={format}")

    assert f"default.{format}" in export.headers["Content-Disposition"]
    assert publish(owner, export.data, name=f"default.{format}").json["unchanged"] == 2


def test_a_batch_is_answered_in_order_and_a_bad_question_is_named(owner):
    publish(owner, CSV)

    replies = owner.post(f"{BOT}/ask-batch", json={"questions": ["几点开门", "怎么开发票"]}).json["replies"]
    refusal = owner.post(f"{BOT}/ask-batch", json={"questions": ["几点开门", ""]}).json["error"]

    assert [reply["answer"] for reply in replies] == ["九点。", "在订单页申请。"]
    assert list(refusal["fields"]) == ["questions.1"]
    assert owner.post(f"{BOT}/ask-batch", json={"questions": ["门"] * 501}).status_code == 422
