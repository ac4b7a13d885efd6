import pytest


@pytest.mark.parametrize(
    ("path", "message", "way_out"),
    [
        ("/nothing", "没有这个页面", "/"),
        ("/chat/nobody", "没有叫", "/"),
        ("/admin/nothing", "没有这个页面", "/admin/"),
    ],
)
def test_an_unknown_address_gets_a_chinese_page_with_a_way_out(stranger, path, message, way_out):
    page = stranger.open(path)

    assert page.status == 404 and message in page.text
    assert page.html.main.a["href"] == way_out


def test_an_address_that_only_takes_forms_says_so(stranger):
    page = stranger.open("/admin/logout")

    assert page.status == 405 and "不能直接打开" in page.text
    assert "POST" in page.response.headers["Allow"]
