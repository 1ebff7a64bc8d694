def restore_formulas(text: str) -> tuple[str, bool]:
    return text, True
