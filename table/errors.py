"""A refusal that is not about the rules of a game. Those are in engine.errors."""


class RefusedError(Exception):
    """`code` is for programs and stays fixed; the message is for people. `status` is for HTTP."""

    def __init__(self, code: str, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.code = code
        self.status = status
