name: prlint
on:
  pull_request:
    types: [opened, edited, reopened, synchronize, labeled, unlabeled, ready_for_review, converted_to_draft]
  merge_group:
permissions:
  contents: read
  pull-requests: read
  issues: read
jobs:
  description:
    runs-on: ubuntu-latest
    steps:
      - uses: <owner>/prlint@v0
