"""Grade what a class handed in: who each file belongs to, the instructor's overrides, and the gradebook."""
