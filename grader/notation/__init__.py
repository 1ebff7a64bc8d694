"""Text to numbers and expressions, whether typed as LaTeX, Unicode, ASCII or code. Knows nothing of softmax."""
