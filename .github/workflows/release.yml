# docs/releasing.md describes this workflow.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:
    inputs:
      verified:
        description: The Foundry version in which you ran the self-test, such as 14.371. Leave it empty if you did not.
        type: string
      dry-run:
        description: Dry run, which checks everything and publishes nothing
        type: boolean
        default: true

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      contents: write
    outputs:
      manifest: ${{ steps.package.outputs.manifest }}
    steps:
      - uses: actions/checkout@v4
        with:
          # This brings the tags too.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Choose the tag
        run: |
          tag="v$(node --print 'require("./module.json").version')"
          if [ "$GITHUB_REF_TYPE" = tag ]; then
            tag="$GITHUB_REF_NAME"
          elif [ -n "$(git tag --list "$tag")" ]; then
            echo "::error::The tag $tag exists already. Give this release a new version."
            exit 1
          fi
          echo "TAG=$tag" >> "$GITHUB_ENV"
      - name: Package
        id: package
        env:
          VERIFIED: ${{ inputs.verified }}
        run: |
          npm run package -- --tag "$TAG" --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" --verified "$VERIFIED"
          echo "manifest=$(node --print 'JSON.stringify(require("./release/module.json"))')" >> "$GITHUB_OUTPUT"
      - run: npm test
      - name: Publish on GitHub
        if: ${{ !inputs.dry-run }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          address="$(node --print 'require("./release/module.json").manifest')"
          gh release create "$TAG" release/npc-affinity.zip release/module.json --target "$GITHUB_SHA" \
            --notes "To install it, paste this address into **Manifest URL** in Foundry: $address" --generate-notes

  # A job of its own can be run again without the first, and keeps the token away from the installed packages.
  package-list:
    needs: release
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Tell Foundry's package list
        env:
          API: https://foundryvtt.com/_api/packages/release_version/
          FOUNDRY_RELEASE_TOKEN: ${{ secrets.FOUNDRY_RELEASE_TOKEN }}
          MANIFEST: ${{ needs.release.outputs.manifest }}
          DRY_RUN: ${{ inputs.dry-run && 'yes' || '' }}
        run: |
          mkdir release
          echo "$MANIFEST" > release/module.json
          node scripts/announce.js --api "$API" ${DRY_RUN:+--dry-run} | tee -a "$GITHUB_STEP_SUMMARY"
