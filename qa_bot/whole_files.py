"""Writing a file so that it is there whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from qa_bot.errors import UserError


@contextmanager
def writing_whole(file: Path) -> Iterator[Path]:
    """Yield a path to write to. It takes the file's place only if the block ends well."""
    try:
        with TemporaryDirectory(prefix=".qa-bot-", dir=file.parent) as folder:
            draft = Path(folder, "draft")
            yield draft
            draft.replace(file)
    except OSError as error:
        raise UserError(f"Cannot write {file}: {error.strerror}. Choose another place.") from None
