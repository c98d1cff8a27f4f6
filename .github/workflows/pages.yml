# Publishes the lab on GitHub Pages. In the repository's settings, choose "GitHub Actions" as the source of Pages.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/cache@v5
        with:
          # rustup's toolchain lies outside the cache, so its stamp must not come back without it.
          path: |
            ~/.cache/mpilab/*
            !~/.cache/mpilab/rustup.*
          key: tools-${{ hashFiles('tools/*.sh', 'package.json', 'Cargo.lock') }}
      - run: ./x package
      - run: unzip -q target/package/mpilab-site.zip -d site
      - uses: actions/upload-pages-artifact@v5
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
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
