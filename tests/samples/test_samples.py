"""Run every sample. `REWRITE_SAMPLES=1 pytest tests/samples` stores the present results; read them in `git diff`."""

import os

import pytest

from tests.samples.sample import all_samples, result_of, rewrite_expected, write_versions


@pytest.mark.parametrize("sample", all_samples(), ids=lambda sample: sample.name)
def test_sample(sample, tmp_path):
    result = result_of(write_versions(sample, tmp_path), sample.with_places)
    if os.environ.get("REWRITE_SAMPLES"):
        rewrite_expected(sample, result)
    else:
        assert result == sample.expected, sample.claim
