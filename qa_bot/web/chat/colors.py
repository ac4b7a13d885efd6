"""Readable companions for whatever colour the owner picks, by the contrast ratio of WCAG 2."""

import re

_LEAST_CONTRAST = 4.5
_WHITE, _BLACK = "#ffffff", "#000000"
_LIGHT_SURFACE, _DARK_SURFACE = "#f4f6f9", "#2e3542"  # the chat's least favourable backgrounds


def parse_color(text: str) -> str | None:
    """Return #rgb or #rrggbb as #rrggbb in lower case, and anything else as None."""
    if not re.fullmatch("#([0-9a-f]{3}){1,2}", text := text.strip().lower()):
        return None
    return text if len(text) == 7 else "#" + "".join(digit * 2 for digit in text[1:])


def ink(color: str) -> str:
    """Return the colour for text that stands on this one."""
    return _WHITE if _contrast(color, _WHITE) >= _LEAST_CONTRAST else _BLACK


def stylesheet(color: str) -> str:
    """Return the CSS variables that the chat takes its colours from."""
    on_light, on_dark = _readable(color, _LIGHT_SURFACE, _BLACK), _readable(color, _DARK_SURFACE, _WHITE)
    return (
        f":root {{ --brand: {color}; --ink: {ink(color)}; --brand-on-light: {on_light}; --brand-on-dark: {on_dark} }}"
    )


def _readable(color: str, background: str, towards: str) -> str:
    shades = (_mix(color, towards, step / 20) for step in range(21))
    return next(shade for shade in shades if _contrast(shade, background) >= _LEAST_CONTRAST)


def _mix(a: str, b: str, share: float) -> str:
    return "#" + bytes(round(x + (y - x) * share) for x, y in zip(_channels(a), _channels(b), strict=True)).hex()


def _contrast(a: str, b: str) -> float:
    darker, lighter = sorted((_luminance(a), _luminance(b)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: str) -> float:
    shares = (channel / 255 for channel in _channels(color))
    red, green, blue = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _channels(color: str) -> bytes:
    return bytes.fromhex(color[1:])
