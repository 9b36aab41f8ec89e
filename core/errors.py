"""What the rules cannot do at all. Unlike a refusal, it means a bug or a forged record."""


class IllegalMove(ValueError):
    """Cards that cannot have been laid in this position."""


class WrongStage(ValueError):
    """The game has not begun, or not ended, so there is no such thing yet."""
