"""Images that owners put in answers, named by their content."""

import re
from dataclasses import dataclass
from hashlib import sha256

from sqlalchemy import insert, select

from qa_bot.store.database import Database
from qa_bot.store.errors import InvalidError, NotFoundError
from qa_bot.store.tables import images

MAX_IMAGE_BYTES = 5 * 2**20
# SVG is left out, because it can hold scripts.
SIGNATURES = {
    "png": rb"\x89PNG\r\n\x1a\n",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "webp": rb"(?s)RIFF.{4}WEBP",
}


@dataclass(frozen=True, slots=True)
class Image:
    """An image file."""

    data: bytes
    media_type: str


class Images:
    """An image is never deleted, because a rollback may bring back the answer that shows it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, data: bytes) -> str:
        """Keep an image, and return its name."""
        if len(data) > MAX_IMAGE_BYTES:
            raise InvalidError(f"图片不能超过 {MAX_IMAGE_BYTES // 2**20} MB。请压缩后再上传。")
        kind = next((kind for kind, signature in SIGNATURES.items() if re.match(signature, data)), None)
        if kind is None:
            raise InvalidError("只能上传 PNG、JPEG、GIF 或 WebP 图片。请转换格式后再上传。")
        name = f"{sha256(data).hexdigest()[:32]}.{kind}"
        with self._database.exclusive() as connection:
            if not connection.scalar(select(images.c.name).where(images.c.name == name)):
                connection.execute(insert(images).values(name=name, data=data))
        return name

    def get(self, name: str) -> Image:
        """Return a kept image."""
        with self._database.read() as connection:
            row = connection.execute(select(images).where(images.c.name == name)).first()
        if row is None:
            raise NotFoundError("没有这张图片。")
        return Image(row.data, f"image/{row.name.partition('.')[2]}")
