"""The site's activity, backups and failing jobs, for the admin's front page."""

from datetime import datetime, time, timedelta
from typing import Any

from django import template
from django.db.models import Count, QuerySet
from django.db.models.functions import TruncDate
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from games.models import Seat, Status, Table
from matador_site.admin import failing_jobs
from matador_site.backups.taking import newest_backup_time
from matador_site.sqlite import sqlite_file

DAYS = 30
OVERDUE = timedelta(days=2)

register = template.Library()


@register.inclusion_tag("site/state.html")
def state_of_the_site(request: HttpRequest) -> dict[str, Any]:
    days = [timezone.localdate() - timedelta(days=n) for n in range(DAYS)]
    since = datetime.combine(days[-1], time(), timezone.get_current_timezone())

    def by_day(rows: QuerySet[Any], moment: str, counted: str) -> list[int]:
        recent = rows.filter(**{f"{moment}__gte": since}).values_list(TruncDate(moment))
        counts = dict(recent.annotate(n=Count(counted, distinct=True)).order_by())
        return [counts.get(day, 0) for day in days]

    columns = (
        by_day(User.objects.filter(is_guest=False), "date_joined", "pk"),
        by_day(Seat.objects.finished(), "table__ended_at", "player"),
        by_day(Table.objects.filter(status=Status.FINISHED), "ended_at", "pk"),
    )
    backed_up_at = newest_backup_time()
    return {
        "days": list(zip(days, *columns, strict=True)),
        "takes_backups": sqlite_file() is not None,
        "backed_up_at": backed_up_at,
        "is_overdue": backed_up_at is None or timezone.now() - backed_up_at > OVERDUE,
        "failing_jobs": failing_jobs().count(),
        "may_view_jobs": request.user.has_perm("realtime.view_job"),
    }
