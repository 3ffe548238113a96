# Add to .gitlab-ci.yml, and put this project's git URL and a commit in GITDIFF_SECTIONS_SOURCE.
documents:
  image: python:3.12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: 0 # the comparison starts at the merge base
    GITDIFF_SECTIONS_SOURCE: git+https://example.com/OWNER/gitdiff-sections.git@COMMIT
    OVERRIDE_LABEL: removal approved
  before_script:
    - pip install --quiet "$GITDIFF_SECTIONS_SOURCE"
  script:
    # The rules are those at the tip of the target branch. Only a merged-results pipeline is told which commit that is.
    - base="$CI_MERGE_REQUEST_TARGET_BRANCH_SHA"
    - |
      if [ -z "$base" ] && [ -n "$CI_MERGE_REQUEST_TARGET_BRANCH_NAME" ] &&
        git fetch --quiet origin "refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME" &&
        git merge-base --is-ancestor "$CI_MERGE_REQUEST_DIFF_BASE_SHA" FETCH_HEAD; then
        base=$(git rev-parse FETCH_HEAD)
      fi
    - test -n "$base" || echo "The target branch could not be fetched, so the rules are those at the merge base."
    - range="${base:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}...$CI_COMMIT_SHA"
    # `diff` exits with 2 when a document cannot be read; `check` has the last word on that.
    - gitdiff-sections diff "$range" --format html > changes.html || test -s changes.html
    - for format in docx pdf; do gitdiff-sections diff "$range" --format $format --output redlines || true; done
    - case ",$CI_MERGE_REQUEST_LABELS," in *",$OVERRIDE_LABEL,"*) mode=--warn-only ;; *) mode= ;; esac
    - gitdiff-sections check --range "$range" $mode
  artifacts:
    when: always
    expose_as: Changes by section
    paths: [changes.html, redlines/]
