"""An unofficial Boss Monster reference. docs/api.md describes these calls, which mirror the commands."""

import lazy_loader

__version__ = "0.1.0"
# __init__.pyi lists the public names. Each is imported on first use, so that a command loads only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
