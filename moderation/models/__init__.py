from moderation.models.cases import Case, Concern, Report
from moderation.models.log import ModerationEntry, Verb
