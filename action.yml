name: gitdiff-sections
description: Review the contracts and policies in a pull request section by section, and fail when one is dropped without a reason.
inputs:
  range:
    description: What to compare, as BASE...TIP. By default, the pull request, the entry of the merge queue or the push.
    default: ""
  token:
    description: A token that may write to pull requests. With one, a single comment is kept up to date.
    default: ""
  override-label:
    description: A pull-request label that turns errors into warnings.
    default: ""
  artifact-name:
    description: The name under which the HTML report and the Word and PDF redlines are uploaded.
    default: changes-by-section
outputs:
  blocked:
    description: '"true" if a finding blocks.'
    value: ${{ steps.review.outputs.blocked }}
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false # the later steps of the job keep their own Python

    - name: Install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        # Outside the tool cache of GitHub's own runners, this Python does not find its library by itself.
        export LD_LIBRARY_PATH="${PYTHON%/*/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        if [ "$RUNNER_OS" = Windows ]; then bin=Scripts; else bin=bin; fi
        "$PYTHON" -I -m venv "$RUNNER_TEMP/gitdiff-sections"
        "$RUNNER_TEMP/gitdiff-sections/$bin/python" -I -m pip install --quiet "$GITHUB_ACTION_PATH"

    - name: Install Tesseract
      shell: bash
      run: |
        if command -v tesseract > /dev/null || [ -z "$(git log -1 --all --format=%H -- ':(top,icase)*.pdf')" ]; then exit 0; fi
        as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo -n "$@"; fi; }
        case $RUNNER_OS in
          macOS) brew install --quiet tesseract tesseract-lang ;;
          Windows) choco install --yes --no-progress tesseract && printf '%s\n' "$PROGRAMFILES\\Tesseract-OCR" >> "$GITHUB_PATH" ;;
          *)
            as_root apt-get update -qq || true # one broken source need not matter
            as_root apt-get install -qq --no-install-recommends tesseract-ocr tesseract-ocr-{deu,eng,fra,nld}
            ;;
        esac || echo "::warning::Tesseract could not be installed, so a scanned page counts as unreadable. Install it on this runner."

    - name: Install LibreOffice
      shell: bash
      run: |
        if command -v soffice > /dev/null || [ -z "$(git log -1 --all --format=%H -- ':(top,icase)*.'{odt,doc,rtf})" ]; then exit 0; fi
        as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo -n "$@"; fi; }
        case $RUNNER_OS in
          macOS) brew install --quiet --cask libreoffice ;;
          Windows) choco install --yes --no-progress libreoffice-still && printf '%s\n' "$PROGRAMFILES\\LibreOffice\\program" >> "$GITHUB_PATH" ;;
          *)
            as_root apt-get update -qq || true
            as_root apt-get install -qq --no-install-recommends libreoffice-writer
            ;;
        esac || echo "::warning::LibreOffice could not be installed, so .odt, .doc and .rtf files count as unreadable. Install it on this runner."

    - id: review
      name: Review
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        RANGE: ${{ inputs.range }}
        BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        BASE_BRANCH: ${{ github.base_ref }}
        TIP: ${{ github.event.pull_request.head.sha || github.sha }}
        FORCED: ${{ github.event.forced }}
        OVERRIDDEN: ${{ inputs.override-label != '' && contains(github.event.pull_request.labels.*.name, inputs.override-label) }}
        LABEL: ${{ inputs.override-label }}
        QUEUE_REF: ${{ github.event.merge_group.head_ref }}
        GH_TOKEN: ${{ github.token }}
      run: |
        out="$RUNNER_TEMP/gitdiff-sections-report"
        rm -rf "$out" && mkdir -p "$out"
        if [ -z "$RANGE" ] && [[ ! $BASE =~ [^0] ]]; then
          echo "::error::This event has no commit to compare with. Give the action a range."
          exit 2
        fi
        # The rules are those at the tip of the base, which may have moved since the event was recorded.
        if [ -n "$BASE_BRANCH" ] && tip_of_base=$(git rev-parse --quiet --verify "refs/remotes/origin/$BASE_BRANCH"); then
          BASE=$tip_of_base
        fi
        range="${RANGE:-$BASE...$TIP}"
        if [ -z "$RANGE" ] && [ "$FORCED" = true ]; then
          # A forced push also answers for what it discards.
          git cat-file -e "$BASE^{commit}" 2> /dev/null || git fetch --quiet origin "$BASE"
          range="$BASE..$TIP"
        fi
        # An event of the merge queue has no labels. Its branch is named after the pull request.
        if [ -n "$LABEL" ] && [[ $QUEUE_REF =~ /pr-([0-9]+)-[0-9a-f]+$ ]]; then
          labels=$(gh api "repos/$GITHUB_REPOSITORY/pulls/${BASH_REMATCH[1]}" --jq '.labels[].name') || labels=
          if grep -qixF -- "$LABEL" <<< "$labels"; then OVERRIDDEN=true; fi
        fi
        mode=()
        if [ "$OVERRIDDEN" = true ]; then mode=(--warn-only); fi

        export LD_LIBRARY_PATH="${PYTHON%/*/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        if [ "$RUNNER_OS" = Windows ]; then bin=Scripts; else bin=bin; fi
        status=0
        "$RUNNER_TEMP/gitdiff-sections/$bin/python" -I "$GITHUB_ACTION_PATH/hooks/github_review.py" "$out" "$range" "${mode[@]}" || status=$?
        if [ "$status" -gt 1 ] || [ ! -s "$out/changes.html" ]; then exit 2; fi
        cat "$out/review.md" >> "$GITHUB_STEP_SUMMARY"
        if [ "$status" = 1 ]; then echo "blocked=true"; else echo "blocked=false"; fi >> "$GITHUB_OUTPUT"

    - uses: actions/upload-artifact@v7
      continue-on-error: true # a full store must cost neither the comment nor the verdict
      with:
        name: ${{ inputs.artifact-name }}
        path: |
          ${{ runner.temp }}/gitdiff-sections-report/changes.html
          ${{ runner.temp }}/gitdiff-sections-report/redlines
        overwrite: true

    - name: Comment
      if: inputs.token != '' && github.event.pull_request.number
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        NUMBER: ${{ github.event.pull_request.number }}
      run: |
        out="$RUNNER_TEMP/gitdiff-sections-report"
        marker='<!-- gitdiff-sections -->'
        { echo "$marker"; echo; cat "$out/review.md"; } > "$out/comment.md"
        issues="repos/$GITHUB_REPOSITORY/issues"
        comment() {
          local ids
          ids=$(gh api --paginate "$issues/$NUMBER/comments" --jq ".[] | select(.body | startswith(\"$marker\")) | .id") || return
          if [ -n "$ids" ]; then
            gh api --silent --method PATCH "$issues/comments/${ids%%$'\n'*}" --field "body=@$out/comment.md"
          elif ! grep -q '^\*\*No documents changed' "$out/review.md"; then
            gh api --silent --method POST "$issues/$NUMBER/comments" --field "body=@$out/comment.md"
          fi
        }
        comment || echo "::warning::The comment could not be written, as on a pull request from a fork. The review is in the job summary."

    - name: Verdict
      if: steps.review.outputs.blocked == 'true'
      shell: bash
      run: |
        echo "::error::A finding blocks this change. The job summary says which."
        exit 1
