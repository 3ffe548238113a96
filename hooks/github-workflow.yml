# Copy to .github/workflows/documents.yml, and put this project's repository and a commit in the last `uses`.
name: Documents
on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  merge_group: # or a merge queue would wait for this check for ever
permissions:
  contents: read
  pull-requests: write # for the comment
jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the comparison starts at the merge base
          lfs: true
      - uses: OWNER/gitdiff-sections@COMMIT
        with:
          token: ${{ github.token }}
          override-label: removal approved
