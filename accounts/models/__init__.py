from accounts.models.sanctions import Appeal, Measure, Sanction
from accounts.models.users import NAME_TAKEN, Block, User

__all__ = ["NAME_TAKEN", "Appeal", "Block", "Measure", "Sanction", "User"]
