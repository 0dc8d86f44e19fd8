# After `make`, `mkdocs build`, `serve` and `gh-deploy` work from here on the default dataset.
# The settings come from site/mkdocs.yml and the build's options; only the paths differ.
INHERIT: data/build/mkdocs.yml
docs_dir: data/build/docs
site_dir: data/build/site
theme:
  custom_dir: data/build/docs/.theme
