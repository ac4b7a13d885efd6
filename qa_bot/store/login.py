"""The admin password's hash, and the key that signs cookies."""

from hashlib import sha256
from secrets import choice, token_hex

from sqlalchemy import delete, insert, select
from werkzeug.security import check_password_hash, generate_password_hash

from qa_bot.store.database import Database
from qa_bot.store.errors import InvalidError
from qa_bot.store.tables import UNSTORABLE, secrets

MIN_PASSWORD_LENGTH = 8


def random_password() -> str:
    """Return a password of 79 bits, with no characters that look alike."""
    return "".join(choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(16))


class Login:
    """Until a password is set, none is accepted."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def accepts(self, password: str) -> bool:
        """Whether this is the admin password."""
        stored = self._get("password")
        return bool(stored) and not UNSTORABLE.search(password) and check_password_hash(stored, password)

    def stamp(self) -> str:
        """Return what a login should remember. It changes with the password, which ends that login."""
        return sha256(self._get("password").encode()).hexdigest()[:32]

    def set_password(self, password: str) -> None:
        """Replace the password."""
        if len(password) < MIN_PASSWORD_LENGTH or UNSTORABLE.search(password):
            raise InvalidError(f"密码至少要有 {MIN_PASSWORD_LENGTH} 个字符，且不能含有控制字符。请换一个。")
        self._put("password", generate_password_hash(password), replace=True)

    def prepare(self, fixed: str | None) -> str | None:
        """Adopt the operator's password. With none and none stored, make one, and return it this once."""
        if fixed:
            if not self.accepts(fixed):  # hashing it anew would end the logins at every start
                self._put("password", generate_password_hash(fixed), replace=True)
            return None
        password = random_password()
        first = not self._get("password") and self._put("password", generate_password_hash(password), replace=False)
        return password if first else None

    def secret_key(self) -> str:
        """Return the key that every replica signs with, made on first use."""
        if not self._get("secret_key"):
            self._put("secret_key", token_hex(32), replace=False)
        return self._get("secret_key")

    def _get(self, name: str) -> str:
        row = self._database.peek("SELECT value FROM secrets WHERE name = ?", name)
        return row[0] if row else ""

    def _put(self, name: str, value: str, *, replace: bool) -> bool:
        with self._database.exclusive() as connection:
            if not replace and connection.scalar(select(secrets.c.name).where(secrets.c.name == name)):
                return False
            connection.execute(delete(secrets).where(secrets.c.name == name))
            connection.execute(insert(secrets).values(name=name, value=value))
            return True
