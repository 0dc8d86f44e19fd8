# The base configuration of each dataset's mkdocs.yml.
# Zensical must be able to build it too, so there are no hooks and no third-party plugins.
site_name: Wordlore
docs_dir: docs
site_dir: site
theme:
  name: material
  variant: classic # Zensical's name for Material's look.
  custom_dir: docs/.theme
  font: false # Web fonts would be fetched from another site.
  favicon: assets/wordlore.svg
  palette:
    - media: "(prefers-color-scheme)" # Follows the system until the visitor chooses.
      primary: custom
      accent: custom
      toggle: { icon: material/theme-light-dark, name: Switch to dark colours }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to light colours }
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/brightness-auto, name: Follow the system's colours }
plugins:
  - search
markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - tables
  - toc: { toc_depth: 2 }
validation:
  nav: { omitted_files: info }
  links: { anchors: warn }
not_in_nav: /lookup/
extra:
  generator: false
  wordlore:
    text: # Strings for the theme's templates. They are translated, like the titles in this file.
      about: About the data.
      from_disk: >-
        This page was opened straight from disk, where browsers do not let it load its data.
        Open the address that this command prints:
      made_with: Made with Wordlore.
      no_page: No such page
      no_page_advice: Try the search box, or start from the home page.
      no_scripts: The scripts of this page did not load. Please reload it.
      notices: Read the full notices.
      old_browser: >-
        This browser is too old for the games and the search. They need Safari 16.4, Firefox 121
        or Chrome 111. The answers can be read without them.
      pages: Pages in this section
      results: Search results
      scowl_all: The words come from SCOWL.
      scowl_some: Some of the words come from SCOWL.
      scowl_tiers: Only the tiers are taken from SCOWL.
      scowl_includes: "It includes The UK Advanced Cryptics Dictionary:"
      search: Search
      search_words: Search words
      sections: Sections
      simplemma: Base forms come from simplemma.
      wiktionary: Meanings come from Wiktionary.
      wordnet: Meanings come from WordNet, and a few are model-written.
      wordnet_forms: Base forms come from WordNet.
      wordfreq: How common each word is comes from wordfreq and SUBTLEX.
nav: # Each game's pages/<game>/nav.yml is inserted after Home.
  - Home: index.md
  - Puzzles: puzzles/index.md
  - Data:
      - The dataset: data/index.md
      - SQL: sql/index.md
      - Changes: changes/index.md
      - Licences: data/licence/index.md
