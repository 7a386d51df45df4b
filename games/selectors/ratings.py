"""Ratings and leaderboards."""

from django.db.models import F, QuerySet, Window
from django.db.models.functions import Floor, Rank

from accounts.models import User
from games.models import Rating
from games.policy.elo import STARTING_RATING


def current_rating(player: User, pool: str) -> float:
    rating = Rating.objects.filter(player=player, pool=pool).first()
    return STARTING_RATING if rating is None else rating.value


def leaderboard(pool: str) -> QuerySet[Rating]:
    """Best first. Ratings that are shown as equal share a rank."""
    return (
        Rating.objects.filter(pool=pool, player__is_active=True)
        .select_related("player")
        .annotate(rank=Window(Rank(), order_by=Floor(F("value") + 0.5).desc()))
        .order_by("-value", "pk")
    )
