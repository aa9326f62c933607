"""Database lookups that lexmap changes."""

import re
from typing import Any

from django.db import models
from django.db.models.lookups import IExact, Regex


@models.CharField.register_lookup
class UnicodeIExact(IExact):
    """Makes `iexact` ignore case in every alphabet, so that "Éka" and "éka" are one name.

    The databases themselves fold only A to Z.
    """

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        if not isinstance(self.rhs, str) or self.rhs.isascii():
            return super().as_sql(compiler, connection)
        cases = ((letter, letter.lower(), letter.upper()) for letter in self.rhs)
        pattern = "".join(f"({'|'.join(map(re.escape, forms))})" for forms in cases)
        return Regex(self.lhs, f"^{pattern}$").as_sql(compiler, connection)
