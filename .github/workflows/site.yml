# Publishes the site, with Wordle's latest past answers. Set Pages' source to "GitHub Actions" first.
name: Site

on:
  schedule:
    - cron: "17 12 * * *" # by then yesterday is over everywhere, so the site spoils no game
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      GUESSTREE_DATA: build/data
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Keep the past answers and the built parts from day to day
        uses: actions/cache@v4
        with:
          path: build
          key: site-${{ github.run_id }}
          restore-keys: site-
      - run: make .venv/web
      - name: Fetch the missing days
        run: .venv/bin/guesstree history --update
        continue-on-error: true # the page says how far its answers reach
      - run: make site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
