name: gitdiff-sections
description: Review the contracts and policies in a pull request section by section, and fail when one is dropped without a reason.
inputs:
  range:
    description: What to compare, as BASE...TIP. By default, the pull request or the push.
    default: ""
  token:
    description: A token that may write to pull requests. With one, a single comment is kept up to date.
    default: ""
  override-label:
    description: A pull-request label that turns errors into warnings.
    default: ""
  artifact-name:
    description: The name under which the HTML report is uploaded.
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
        update-environment: false

    - name: Install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/gitdiff-sections"
        "$RUNNER_TEMP/gitdiff-sections/bin/pip" install --quiet "$GITHUB_ACTION_PATH"

    - id: review
      name: Review
      shell: bash
      env:
        RANGE: ${{ inputs.range }}
        BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        TIP: ${{ github.event.pull_request.head.sha || github.sha }}
        OVERRIDDEN: ${{ inputs.override-label != '' && contains(github.event.pull_request.labels.*.name, inputs.override-label) }}
      run: |
        bin="$RUNNER_TEMP/gitdiff-sections/bin"
        out="$RUNNER_TEMP/gitdiff-sections-report"
        mkdir -p "$out"
        if [ -z "$RANGE" ] && [[ ! $BASE =~ [^0] ]]; then
          echo "::error::This event has no commit to compare with. Give the action a range."
          exit 2
        fi
        range="${RANGE:-$BASE...$TIP}"
        mode=()
        if [ "$OVERRIDDEN" = true ]; then mode=(--warn-only); fi

        status=0
        "$bin/gitdiff-sections" check --range "$range" "${mode[@]}" --format json > "$out/findings.json" || status=$?
        if [ "$status" -gt 1 ] || [ ! -s "$out/findings.json" ]; then exit 2; fi
        "$bin/python" "$GITHUB_ACTION_PATH/hooks/github_annotations.py" "$out/findings.json" "${mode[@]}"

        # `diff` exits with 2 when a document cannot be read, and still writes its report.
        "$bin/gitdiff-sections" diff "$range" --format html > "$out/changes.html" || test -s "$out/changes.html"
        "$bin/gitdiff-sections" diff "$range" --format markdown > "$out/review.md" || test -s "$out/review.md"
        if [ "$OVERRIDDEN" = true ]; then
          sed -i.bak '1s/^⛔ \*\*Blocked/⚠️ **Allowed by label/' "$out/review.md"
        fi
        cat "$out/review.md" >> "$GITHUB_STEP_SUMMARY"
        if [ "$status" = 1 ]; then
          # Again for people, with the command that records a reason.
          "$bin/gitdiff-sections" check --range "$range" || true
          echo "blocked=true" >> "$GITHUB_OUTPUT"
        else
          echo "blocked=false" >> "$GITHUB_OUTPUT"
        fi

    - uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact-name }}
        path: ${{ runner.temp }}/gitdiff-sections-report/changes.html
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
        echo "::error::A section was removed or gutted without a recorded reason."
        exit 1
