from datetime import timedelta

import pytest

from qa_bot.store import uploads
from qa_bot.store.errors import InvalidError, NotFoundError
from qa_bot.store.images import MAX_IMAGE_BYTES, Image
from qa_bot.store.store import Store

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))


def test_there_is_no_password_until_one_is_made_and_it_is_told_once(store):
    assert not store.login.accepts("")

    password = store.login.prepare(None)

    assert store.login.accepts(password)
    assert not store.login.accepts(password + "\ud800")
    assert store.login.prepare(None) is None


def test_logins_end_when_the_password_changes_but_not_at_a_restart(store):
    store.login.prepare("the first one")
    stamp = store.login.stamp()

    store.login.prepare("the first one")
    assert store.login.stamp() == stamp
    store.login.prepare("the second one")
    assert store.login.stamp() != stamp
    with pytest.raises(InvalidError, match="8"):
        store.login.set_password("short")


def test_replicas_share_one_secret_key(store, database_url):
    assert store.login.secret_key() == Store(database_url).login.secret_key() != Store(database_url).login.stamp()


def test_a_key_opens_its_own_bot_until_it_is_revoked(store):
    store.bots.create("sales")
    key = store.keys.create("default", "CI")
    (listed,) = store.keys.all("default")

    assert store.keys.accepts("default", key)
    assert not store.keys.accepts("sales", key)
    assert not store.keys.accepts("default", listed.prefix)
    with pytest.raises(NotFoundError):
        store.keys.revoke("sales", listed.id)
    store.keys.revoke("default", listed.id)
    assert not store.keys.accepts("default", key)


def test_the_database_file_is_private_and_holds_no_secret_in_clear(tmp_path):
    file = tmp_path / "数据 100%25?#/db"
    store = Store(file)
    store.bots.create("default")
    secrets = [store.keys.create("default", "CI"), store.login.prepare(None)]
    store.database.close()

    assert file.stat().st_mode & 0o077 == 0
    assert not any(secret.encode() in file.read_bytes() for secret in secrets)


def test_an_image_is_kept_once_and_only_real_images_are(store):
    name = store.images.add(PNG)

    assert store.images.add(PNG) == name
    assert store.images.get(name) == Image(PNG, "image/png")
    for data in (b"<svg onload='alert(1)'/>", b"", PNG + bytes(MAX_IMAGE_BYTES)):
        with pytest.raises(InvalidError):
            store.images.add(data)


def test_an_upload_is_imported_once_and_expires(store, monkeypatch):
    token = store.uploads.add("default", "问答.csv", b"\0\xff")

    assert store.uploads.get(token) == uploads.Upload(token, "default", "问答.csv", b"\0\xff")
    assert [store.uploads.claim(token), store.uploads.claim(token)] == [True, False]
    monkeypatch.setattr(uploads, "LIFETIME", timedelta(seconds=-1))
    with pytest.raises(NotFoundError):
        store.uploads.get(token)


def test_an_import_whose_process_died_is_reported_and_can_be_tried_again(store, monkeypatch):
    token = store.uploads.add("default", "问答.csv", b"")
    store.uploads.report(token, "saving")

    monkeypatch.setattr(uploads, "LONGEST_STAGE", timedelta(seconds=-1))

    assert store.uploads.progress(token).stage == "failed"
    assert store.uploads.claim(token)
