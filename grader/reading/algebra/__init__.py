"""The algebra: its chains as symbolic expressions, and the factor that is said to cancel."""
