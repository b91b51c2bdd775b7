# Publishes the skill catalogue from the default branch, and reviews pull requests.
# Once, choose Settings > Pages > Source: GitHub Actions.
name: Skill catalogue

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

env:
  SKILLMANAC_SOURCE: "${{ github.server_url }}/${{ github.repository }}"
  SKILLMANAC_COMMIT: "${{ github.sha }}"
  SKILLS: "content"

jobs:
  review:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # Changelogs, releases and dates come from the history.
          lfs: true
          persist-credentials: false
      - uses: actions/cache@v5
        id: program
        with:
          path: ~/.skillmanac/bin
          key: skillmanac-program-${{ runner.os }}-${{ runner.arch }}-${{ env.SKILLMANAC_COMMIT }}
      - uses: actions/setup-go@v6
        if: steps.program.outputs.cache-hit != 'true'
        with:
          go-version: stable
          cache: false
      - name: Install skillmanac
        if: steps.program.outputs.cache-hit != 'true'
        run: |
          : "${SKILLMANAC_SOURCE:?set this variable of the repository to the git URL of skillmanac}"
          : "${SKILLMANAC_COMMIT:?set this variable of the repository to a commit of skillmanac}"
          clone="$(mktemp -d)"
          git -C "$clone" init --quiet
          git -C "$clone" fetch --quiet --depth 1 -- "$SKILLMANAC_SOURCE" "$SKILLMANAC_COMMIT"
          git -C "$clone" checkout --quiet FETCH_HEAD
          GOBIN="$HOME/.skillmanac/bin" go -C "$clone" install -trimpath ./cmd/skillmanac
      - name: Put skillmanac on the path
        run: echo "$HOME/.skillmanac/bin" >> "$GITHUB_PATH"
      - name: Summarise the changes
        run: skillmanac diff "origin/$GITHUB_BASE_REF" --dir "$SKILLS" --format markdown >> "$GITHUB_STEP_SUMMARY"
      - name: Check the skills
        if: ${{ !cancelled() }}
        run: skillmanac check "$SKILLS" --format github
      - name: Run the routing cases
        if: ${{ !cancelled() }}
        run: skillmanac test "$SKILLS"

  build:
    if: github.event_name != 'pull_request' && github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # Changelogs, releases and dates come from the history.
          lfs: true
          persist-credentials: false
      - uses: actions/cache@v5
        id: program
        with:
          path: ~/.skillmanac/bin
          key: skillmanac-program-${{ runner.os }}-${{ runner.arch }}-${{ env.SKILLMANAC_COMMIT }}
      - uses: actions/setup-go@v6
        if: steps.program.outputs.cache-hit != 'true'
        with:
          go-version: stable
          cache: false
      - name: Install skillmanac
        if: steps.program.outputs.cache-hit != 'true'
        run: |
          : "${SKILLMANAC_SOURCE:?set this variable of the repository to the git URL of skillmanac}"
          : "${SKILLMANAC_COMMIT:?set this variable of the repository to a commit of skillmanac}"
          clone="$(mktemp -d)"
          git -C "$clone" init --quiet
          git -C "$clone" fetch --quiet --depth 1 -- "$SKILLMANAC_SOURCE" "$SKILLMANAC_COMMIT"
          git -C "$clone" checkout --quiet FETCH_HEAD
          GOBIN="$HOME/.skillmanac/bin" go -C "$clone" install -trimpath ./cmd/skillmanac
      - name: Put skillmanac on the path
        run: echo "$HOME/.skillmanac/bin" >> "$GITHUB_PATH"
      - uses: actions/cache@v5
        with:
          path: ~/.cache/skillmanac
          key: skillmanac-build-${{ env.SKILLMANAC_COMMIT }}-${{ github.sha }}
          restore-keys: skillmanac-build-${{ env.SKILLMANAC_COMMIT }}-
      - uses: actions/configure-pages@v6
        id: pages
      - name: Build the site
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: skillmanac build "$SKILLS" -o _site --base-url "$BASE_URL"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site
          include-hidden-files: true # Installers read .well-known.

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deployment
