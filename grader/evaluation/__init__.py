"""Sample models in bulk, and say how often each does the exercise properly."""
