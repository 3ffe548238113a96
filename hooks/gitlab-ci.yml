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
    # Without these, a document in Git LFS or a scanned page counts as unreadable, and blocks.
    - |
      if ! { command -v git-lfs && command -v tesseract; } > /dev/null; then
        apt-get update -qq || true
        apt-get install -qq --no-install-recommends git-lfs tesseract-ocr tesseract-ocr-deu tesseract-ocr-fra tesseract-ocr-nld ||
          echo "Git LFS and Tesseract could not be installed. Use an image that has them."
      fi
    - |
      if ! command -v soffice > /dev/null && [ -n "$(git log -1 --all --format=%H -- ':(top,icase)*.odt' ':(top,icase)*.doc' ':(top,icase)*.rtf')" ]; then
        apt-get update -qq || true
        apt-get install -qq --no-install-recommends libreoffice-writer ||
          echo "LibreOffice could not be installed, so .odt, .doc and .rtf files count as unreadable."
      fi
    - unset GIT_LFS_SKIP_SMUDGE # the runner fetches the new version at most
    - if command -v git-lfs > /dev/null; then git lfs install --local --force --skip-repo; fi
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
    - gitdiff-sections diff "$range" --format html > changes.html || true
    - for format in docx pdf; do gitdiff-sections diff "$range" --format $format --output redlines || true; done
    - case ",$CI_MERGE_REQUEST_LABELS," in *",$OVERRIDE_LABEL,"*) mode=${OVERRIDE_LABEL:+--warn-only} ;; *) mode= ;; esac
    - gitdiff-sections check --range "$range" $mode
  artifacts:
    when: always
    expose_as: Changes by section
    paths: [changes.html, redlines/]
