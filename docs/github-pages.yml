# Checks each pull request, and publishes the site with GitHub Pages on every push to the default
# branch. `wordlore init` writes it to .github/workflows/pages.yml.
name: Publish the site

on:
  push:
  pull_request:
  workflow_dispatch:
    inputs:
      accept:
        description: Names of failed checks to override for this run
        type: string
      skip-checks:
        description: Skip all checks for this run
        type: boolean
        default: false

env:
  # The URL that pip installs Wordlore from, such as git+https://HOST/OWNER/wordlore@COMMIT.
  WORDLORE: ""
  # Build flags in addition to wordlore.toml. With neither, the default list is built.
  ARGUMENTS: ""
  # The last published dataset: the baseline for the checks and the changes page.
  BASELINE: data/build/wordlore*.duckdb

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - &checkout
        uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - &python
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - &install
        name: Install
        run: |
          : "${WORDLORE:?Set it at the top of this workflow to the URL that pip installs from.}"
          extra=""
          if grep -qs '^[^#]*wordfreq' - wordlore.toml <<< "$ARGUMENTS"; then extra="[wordfreq]"; fi
          # Constrain the dependencies to the versions that this Wordlore was tested with.
          pip install --no-deps "wordlore @ $WORDLORE"
          lock_file="$(python -c 'from wordlore.core.paths import LOCK_FILE; print(LOCK_FILE)')"
          constraints="$(mktemp)"
          grep -o '^[a-z][^\]*' "$lock_file" > "$constraints"
          pip install "wordlore$extra @ $WORDLORE" --constraint "$constraints"
      - &restore
        uses: actions/cache/restore@v5
        with:
          path: ${{ env.BASELINE }}
          key: wordlore-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: wordlore-
      # GitHub evicts a cache that is unused for a week. The baseline is then the commit before
      # this change or, if that does not build, its nearest ancestor that does.
      - &base
        name: Build the base commit, if no dataset is cached
        env:
          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
        run: |
          if ! compgen -G "$BASELINE" > /dev/null; then
            dataset="$(realpath --canonicalize-missing "$(dirname "$BASELINE")")"
            git cat-file -e "${BASE:=HEAD^}" || git fetch --quiet origin "$BASE" || true
            for commit in $(git rev-list --first-parent --max-count=10 "$BASE"); do
              tree="$(mktemp -d)"
              git worktree add --quiet --detach "$tree" "$commit"
              if [[ -e wordlore.toml && ! -e $tree/wordlore.toml ]]; then break; fi
              (cd "$tree" && xargs wordlore build --quiet --skip-checks --dataset "$dataset") \
                <<< "$ARGUMENTS" && break
            done
            compgen -G "$BASELINE" || echo "::notice::There is no earlier build to compare with."
          fi
      # --reset discards the cached dataset's options, so that it builds as a fresh clone would.
      # Wordlore exits with 1 if a check fails, and with 2 if it cannot run. xargs would turn both
      # into 123, so it only splits ARGUMENTS.
      - name: Check
        run: |
          shopt -s lastpipe
          xargs -r printf '%s\0' <<< "$ARGUMENTS" | mapfile -d '' -t arguments
          wordlore check --reset --strict --console --format markdown "${arguments[@]}" |
            tee -a "$GITHUB_STEP_SUMMARY" || exit_code=$?
          if ((exit_code == 2)); then
            echo "Wordlore could not run. The job's log has the error." >> "$GITHUB_STEP_SUMMARY"
          fi
          exit "${exit_code:-0}"

  publish:
    if: >-
      github.event_name != 'pull_request' &&
      github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - *checkout
      - *python
      - *install
      - *restore
      - *base
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
          ACCEPT: ${{ inputs.accept }}
          SKIP_CHECKS: ${{ inputs.skip-checks && '--skip-checks' || '' }}
        run: |
          read -ra names <<< "${ACCEPT//,/ }"
          shopt -s lastpipe
          xargs -r printf '%s\0' <<< "$ARGUMENTS $SKIP_CHECKS" | mapfile -d '' -t arguments
          wordlore build --reset --strict --console --site-url "$SITE_URL" \
            "${names[@]/#/--accept=}" "${arguments[@]}" || exit_code=$?
          if ((exit_code == 1)); then
            echo "::error::The build was rejected. To override a check, run the workflow manually."
          fi
          exit "${exit_code:-0}"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: data/build/site
      - id: deployment
        uses: actions/deploy-pages@v5
      - uses: actions/cache/save@v5
        with:
          path: ${{ env.BASELINE }}
          key: wordlore-${{ github.run_id }}-${{ github.run_attempt }}
