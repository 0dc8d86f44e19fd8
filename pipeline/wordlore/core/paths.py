"""Paths of the bundled SQL, site sources and word lists, in a checkout or a wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]

SQL = _ROOT / "sql"
SITE = _ROOT / "site"
RAW_DATA = _ROOT / "data" / "raw"
WORKFLOW = _ROOT / "docs" / "github-pages.yml"
#: The tested versions. Generated workflows import this name, so it is a stable interface.
LOCK_FILE = _ROOT / "requirements-dev.lock"

DEFAULT_LIST = RAW_DATA / "scowl.tsv.gz"
WORDNET = RAW_DATA / "wordnet-senses.parquet"
WORDNET_FORMS = RAW_DATA / "wordnet-forms.parquet"
MODEL_WRITTEN_GLOSSARY = RAW_DATA / "model-written.tsv"
INFLECTION_SUFFIXES = RAW_DATA / "inflection-suffixes.toml"
FAIR_LABELS = RAW_DATA / "fair-labels.toml"
NAMES = RAW_DATA / "scowl-names.txt.gz"
OFFENSIVE_WORDS = RAW_DATA / "offensive.tsv.gz"
OFFENSIVE_STEMS = RAW_DATA / "offensive-stems.toml"
DEFAULT_DATASET = Path("data/build")
PROJECT_FILE = Path("wordlore.toml")
