"""The page where students check their own transcript, and the same grading over HTTP. Nothing is stored."""
