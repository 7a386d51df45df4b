"""The course: the habits that it teaches, what each is worth, and its drills."""
