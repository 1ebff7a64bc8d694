"""The one place that turns bytes into text."""


def decode(data: bytes) -> str:
    """UTF-8, Windows-1252, or whatever a byte-order mark names. Line endings are left as they are."""
    try:
        # Nearly every file is UTF-8, and importing Beautiful Soup takes longer than grading a reply.
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        from bs4.dammit import UnicodeDammit

        return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
