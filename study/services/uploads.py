"""Records that people bring to study: storing them, grading them, and deleting old ones."""

import json
from datetime import datetime

from channels.db import database_sync_to_async
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.refusals import RefusedError
from games.rules import FalseRecordError, Game, SeatView, read_record
from realtime.jobs import JobKind, queue_job
from realtime.models import Job
from study.fair_play import check_may_analyse
from study.models import UPLOAD_KEPT_FOR, Upload
from study.refusals import Refusal
from study.selectors import UPLOAD_JOB
from study.services.grading import MOST_FAILURES, graded_round, store_round

MOST_ROUNDS = 100


def upload_record(*, data: bytes, player: User | None) -> Upload:
    """Store a record that replays by the rules, and queue its grading."""
    try:
        record = read_record(data)
        if len(record.rounds) > MOST_ROUNDS:
            raise RefusedError(Refusal.LONG_RECORD, limit=MOST_ROUNDS)
        game = record.replay()
    except FalseRecordError as error:
        raise RefusedError(Refusal.BAD_RECORD, why=lazy(error.worded, str)(gettext)) from error
    if not game.rounds:
        raise RefusedError(Refusal.NO_ROUND)
    check_may_analyse(player, every_hand(game))
    text = json.dumps(record.as_mapping() | {"names": record.names})
    with transaction.atomic():
        upload = Upload.objects.create(text=text, rounds=len(game.rounds))
        queue_grading(upload)
    return upload


def every_hand(game: Game) -> list[SeatView]:
    """Each seat's view of each round, as far as that round went."""
    rounds = (Game(game.rules, (round_,)) for round_ in game.rounds)
    return [SeatView.of(one, seat) for one in rounds for seat in range(game.rules.players)]


def queue_grading(upload: Upload) -> None:
    queue_job(UPLOAD_JOB, upload.code)


async def grade_next_round(job: Job) -> datetime | None:
    unfinished = Upload.objects.filter(code=job.subject, rounds_done__lt=F("rounds"))
    if (upload := await database_sync_to_async(unfinished.first)()) is None:
        return None
    await database_sync_to_async(store_round)(upload, await graded_round(upload))
    return timezone.now() if upload.rounds_done + 1 < upload.rounds else None


UPLOAD_JOBS = JobKind(
    UPLOAD_JOB, _("Review of an uploaded record"), grade_next_round, MOST_FAILURES
)


def remove_old_uploads() -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - UPLOAD_KEPT_FOR).delete()
