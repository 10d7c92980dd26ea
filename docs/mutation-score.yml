# Copy this file to .github/workflows/ in your crate, and set the repository variable MUTARIUM_GIT to the
# address of mutarium's git repository.
name: Mutation score

on: pull_request

permissions:
  contents: read

jobs:
  mutants:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: cargo install --locked --git "$MUTARIUM_GIT" mutarium
        env:
          MUTARIUM_GIT: ${{ vars.MUTARIUM_GIT }}
      # Without --since, it mutates the whole crate. For a crate in a subfolder, add `working-directory`.
      # The Markdown becomes the job's summary, which lists every survivor. GitHub shows only ten as annotations.
      - run: >
          mutarium run --since "origin/$GITHUB_BASE_REF" --min-score 80
          --format markdown --output "$GITHUB_STEP_SUMMARY" --format github
