"""Errors whose message is a complete explanation, fit to show without a traceback."""


class CdpError(Exception):
    """Something that the user can put right."""


class InputError(CdpError, ValueError):
    """A text, a tree, a file or a setting that cannot be used."""


class ModelError(CdpError):
    """A model or encoder that cannot be found, downloaded or loaded."""
