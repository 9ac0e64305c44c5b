"""The journal, the HTTP API and the command line."""

__version__ = "0.6.0"
