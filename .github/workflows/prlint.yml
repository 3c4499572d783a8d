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
      # Only this project needs a checkout: it runs the action as the pull request has it.
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: ./
