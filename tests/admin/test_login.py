import re
from dataclasses import replace

import pytest

from tests.fixtures.admin import Owner
from tests.fixtures.service import PASSWORD


@pytest.fixture
def routes(app):
    """Every method and address under /admin, but the login page."""
    values = {"bot": "default", "kind": "xlsx"}
    found = [
        (method, re.sub(r"<(?:[^>]*:)?(\w+)>", lambda name: values.get(name[1], "1"), rule.rule))
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"OPTIONS", "HEAD"}
        if rule.rule.startswith("/admin") and rule.rule != "/admin/login"
    ]
    assert len(found) > 30
    return found


def test_every_admin_route_refuses_a_stranger(routes, stranger, service, fill):
    fill(("几点开门", "九点"))
    before = service.store.bots.all()
    token = stranger.open("/admin/login").value("csrf_token")

    for method, path in routes:
        response = stranger.client.open(path, method=method, data={"csrf_token": token, "action": "delete", "id": "1"})
        assert (response.status_code, response.location.partition("?")[0]) == (302, "/admin/login"), (method, path)

    assert service.store.bots.all() == before


def test_every_form_refuses_a_post_without_its_token(routes, admin):
    for path in ["/admin/login", *(path for method, path in routes if method == "POST")]:
        response = admin.client.post(path, data={"password": PASSWORD})
        assert response.status_code == 400 and "页面已经过期" in response.text, path


def test_no_route_crashes_on_missing_or_senseless_fields(routes, admin, fill):
    fill(("几点开门", "九点"))
    names = "q id action every revision question answer category similar verdict profile name title label address"
    junk = dict.fromkeys([*names.split(), "page", "state", "version", "origin"], "\0" + "9" * 30)

    for method, path in routes:
        if path != "/admin/logout":
            for fields in ({}, junk):
                if method == "POST":
                    status = admin.post(path, **fields).status
                else:
                    status = admin.client.get(path, query_string=fields).status_code
                assert status < 500, (method, path, fields)


def test_a_stranger_cannot_tell_which_bots_exist(stranger):
    assert stranger.open("/admin/bots/secret/entries").path == "/admin/login"


def test_a_wrong_password_is_refused(stranger):
    page = stranger.log_in("admin")

    assert page.status == 401 and "密码不对" in page.text
    assert stranger.open().path == "/admin/login"


def test_logging_in_leads_to_the_page_that_was_wanted(stranger):
    page = stranger.open("entries?q=退款").press("登录", password=PASSWORD)

    assert page.path == "/admin/bots/default/entries" and page.value("q") == "退款"


@pytest.mark.parametrize("wanted", ["https://elsewhere.invalid/admin/", "//elsewhere.invalid", "/\\elsewhere.invalid"])
def test_logging_in_never_leads_to_another_site(stranger, wanted):
    fields = {"csrf_token": stranger.open("/admin/login").value("csrf_token"), "password": PASSWORD}

    assert stranger.client.post("/admin/login", query_string={"next": wanted}, data=fields).location == "/admin/"


def test_logging_out_closes_the_pages(admin):
    admin.open().press("退出登录")

    assert admin.open().path == "/admin/login"


def test_pages_are_never_cached_and_allow_no_inline_script(admin):
    headers = admin.open().response.headers

    assert headers["Cache-Control"] == "no-store"
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]


def test_changing_the_password_ends_every_other_login(app, admin, stranger):
    stranger.log_in()

    page = admin.open("/admin/system").press("修改密码", current=PASSWORD, new="新的口令 12345", again="新的口令 12345")

    assert "密码已修改" in page.text
    assert stranger.open().path == "/admin/login"
    assert Owner(app).log_in().status == 401
    assert Owner(app).log_in("新的口令 12345").path == "/admin/bots/default/"


@pytest.mark.parametrize(
    ("current", "new", "again", "reason"),
    [
        ("a guess", "long enough", "long enough", "当前密码不对"),
        (PASSWORD, "long enough", "long enuogh", "不一样"),
        (PASSWORD, "short", "short", "至少要有 8 个字符"),
    ],
)
def test_a_refused_change_keeps_the_password(admin, service, current, new, again, reason):
    page = admin.open("/admin/system").press("修改密码", current=current, new=new, again=again)

    assert page.status == 422 and reason in page.text
    assert service.store.login.accepts(PASSWORD)


class TestWithALowLoginLimit:
    @pytest.fixture
    def settings(self, settings):
        return replace(settings, login_limit="2/hour")

    def test_guessing_is_stopped_even_for_the_right_password(self, stranger):
        assert [stranger.log_in("guess").status for _ in range(2)] == [401, 401]

        page = stranger.log_in()

        assert page.status == 429 and "次数太多" in page.text and "Retry-After" in page.response.headers
        assert stranger.open().path == "/admin/login"


class TestWithThePasswordInTheEnvironment:
    @pytest.fixture
    def settings(self, settings):
        return replace(settings, admin_password=PASSWORD)

    def test_the_page_says_where_to_change_it(self, admin):
        assert "QA_BOT_ADMIN_PASSWORD" in admin.open("/admin/system").text
        assert admin.post("/admin/system", current=PASSWORD, new="long enough", again="long enough").status == 422
