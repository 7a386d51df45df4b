from accounts.models.sanctions import Appeal, Measure, Sanction
from accounts.models.site import SignUps, Site
from accounts.models.tokens import Token
from accounts.models.users import NAME_TAKEN, Block, Follow, FormerName, User
