from accounts.models.sanctions import Appeal, Measure, Sanction
from accounts.models.users import NAME_TAKEN, Block, FormerName, User

__all__ = ["NAME_TAKEN", "Appeal", "Block", "FormerName", "Measure", "Sanction", "User"]
