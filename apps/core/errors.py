"""Errors that are the user's to mend. Their message is shown as it is, on a page or as an API `detail`."""


class Problem(Exception):
    status = 400


class Forbidden(Problem):
    status = 403


class Conflict(Problem):
    status = 409


class TooLarge(Problem):
    status = 413


class Busy(Problem):
    status = 429
