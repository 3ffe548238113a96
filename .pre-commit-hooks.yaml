- id: gitdiff-sections
  name: no section dropped silently
  description: Blocks a commit that removes or guts a section of a contract or a policy.
  entry: gitdiff-sections check
  language: python
  # pre-commit never passes deleted files, so the hook always runs and asks git itself.
  always_run: true
  pass_filenames: false
  require_serial: true
  # Warnings must show although the hook passes.
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
