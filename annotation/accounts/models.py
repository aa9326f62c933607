import secrets

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


def new_pseudonym() -> str:
    return f"judge-{secrets.token_hex(4)}"


class Users(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Return the user of this name in any case, but rather the one who spells it so.

        Older data may hold both "Éka" and "éka".
        """
        users = self.filter(username__iexact=username)
        return users.filter(username=username or "").first() or users[:1].get()


class User(AbstractBaseUser):
    """A person, or a judge whose answers were imported. Users are switched off, never deleted."""

    username = models.CharField(_("user name"), max_length=150, unique=True)
    pseudonym = models.CharField(max_length=20, default=new_pseudonym)  # in exports
    is_admin = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)

    objects = Users()

    USERNAME_FIELD = "username"

    class Meta:
        ordering = ["username"]
        constraints = [models.UniqueConstraint(Lower("username"), name="one_user_a_name")]


class Token(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)
    used = models.DateTimeField(null=True)
