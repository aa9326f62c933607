"""Adding people, and letting them in without a mail server."""

import re

from django.contrib.auth.hashers import make_password
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.http import urlsafe_base64_encode

from annotation.accounts.models import User
from annotation.common.names import clean_name
from lexmap.errors import InputError


def find_user(name: str) -> User | None:
    try:
        return User.objects.get_by_natural_key(User.normalize_username(name))
    except User.DoesNotExist:
        return None


def add_user(name: str, password: str = "", *, admin: bool = False) -> User:
    """Without a password the person cannot log in until they open a `password_link`."""
    return save_new(new_user(name, password, admin=admin))


def new_user(name: str, password: str, *, admin: bool = False) -> User:
    """Unsaved. Hashing the password is slow, so it must not happen inside a transaction."""
    name = clean_name(User.normalize_username(name))
    user = User(username=name, password=make_password(password or None), is_admin=admin)
    if re.fullmatch(r"judge-[0-9a-f]{8}", name):  # imported under a pseudonym
        user.pseudonym = name
    return user


def save_new(user: User) -> User:
    with transaction.atomic():
        if find_user(user.username):
            raise InputError("The name “{name}” is taken. Choose another.", name=str(user))
        user.save()
    return user


def new_password(user: User) -> str:
    password = get_random_string(14, "abcdefghijkmnpqrstuvwxyz23456789")  # none that look alike
    user.set_password(password)
    user.save(update_fields=["password"])
    return password


def password_link(user: User) -> str:
    """The path of a page that sets the user's password. It works once, for a week."""
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("choose-password", args=[uid, default_token_generator.make_token(user)])


def has_admin() -> bool:
    return User.objects.filter(is_admin=True).exists()


def setup_code() -> str:
    """Proof that the first admin can read the server's terminal, not just reach its port."""
    return salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:16]
