"""The colours that the chat derives from the owner's."""

import re

import pytest


def palette(client, digits):
    return dict(re.findall(r"--([\w-]+): (#\w+)", client.get(f"/chat-colors/{digits}.css").text))


# WCAG's known boundary: #767676 is the lightest grey on which white reaches a contrast of 4.5.
@pytest.mark.parametrize(("digits", "ink"), [("767676", "#ffffff"), ("777777", "#000000"), ("FD0", "#000000")])
def test_text_on_the_colour_is_white_where_that_is_readable(client, digits, ink):
    assert palette(client, digits)["ink"] == ink


def test_links_keep_the_colour_where_it_is_readable_and_shade_it_where_not(client):
    white, black = palette(client, "fff"), palette(client, "000")

    assert (white["brand-on-dark"], black["brand-on-light"]) == ("#ffffff", "#000000")
    assert "#555555" < white["brand-on-light"] < "#767676" < black["brand-on-dark"] < "#bbbbbb"


def test_anything_but_a_colour_is_kept_out_of_the_stylesheet(client):
    assert client.get("/chat-colors/fff;top:0.css").status_code == 404
    assert "/chat-colors/2563eb.css" in client.get("/?color=red;top:0").text
