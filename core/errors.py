"""Errors that the rules raise. Unlike a refusal, each means a bug or a forged record."""


class IllegalMove(ValueError):
    """Cards that cannot have been laid in this position."""


class WrongStage(ValueError):
    """What was asked for does not exist at this stage, such as a payout before the game's end."""
