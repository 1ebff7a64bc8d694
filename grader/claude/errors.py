"""Failed requests, sorted by what the caller should do next."""

from grader.errors import GraderError


class ApiError(GraderError):
    """A request got no reply. A later one may."""


class RejectedError(ApiError):
    """The API turned the request down, so it certainly did no work on it."""


class FatalError(RejectedError):
    """No request can succeed until the user mends the key, the model or the account."""
