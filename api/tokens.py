"""Creating API tokens, and finding the account that a token belongs to."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from accounts.models import Token, User
from accounts.refusals import RefusedError
from api.errors import Refusal

PREFIX = "mat_"
MOST_TOKENS = 20
USE_NOTED_EVERY = timedelta(minutes=1)


def make_token(*, player: User, name: str) -> str:
    if player.tokens.count() >= MOST_TOKENS:
        raise RefusedError(Refusal.TOO_MANY_TOKENS, limit=MOST_TOKENS)
    # Reloading the page that shows a new token sends its form again.
    if player.tokens.filter(name=name).exists():
        raise RefusedError(Refusal.SAME_TOKEN, name=name)
    secret = PREFIX + secrets.token_urlsafe(32)
    player.tokens.create(name=name, digest=_digest(secret))
    return secret


def bearer_of(secret: str) -> User | None:
    """The active account that owns this token, or None. Also records when the token was used."""
    tokens, now = Token.objects.filter(digest=_digest(secret)), timezone.now()
    token = tokens.filter(player__is_active=True).select_related("player").first()
    if token and (token.used_at is None or now - token.used_at >= USE_NOTED_EVERY):
        tokens.update(used_at=now)
    return token.player if token else None


def _digest(secret: str) -> str:
    """Hash a token. A fast hash is enough, since a token is 256 random bits."""
    return hashlib.sha256(secret.strip().encode(errors="replace")).hexdigest()
