"""Present results. Nothing here decides a verdict."""
