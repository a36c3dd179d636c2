"""Where the shipped data lies, in a checkout and in an installed wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

MODELS = _ROOT / "models"
SEEDS = _ROOT / "seeds"
WEB = _ROOT / "web"
