from study.models.grades import Grade
from study.models.progress import SolvedStep
from study.models.reviews import UPLOAD_KEPT_FOR, Review, Upload
