import pytest

from gitdiff_sections.git.repository import Version
from gitdiff_sections.repository.predecessors import predecessor


@pytest.mark.parametrize(
    "names",
    [
        "SA-v1.0.1-July-27-2015 SA-v1.1.1-August-1-2016 SA-v1.2-November-15-2017 SA-v1.7-May-3-2025 SA-v1.8-July-06-2026",
        "terms-September-2023 terms-March-2024 terms-Dec-2024 terms-April-2025",
        "agb_15.11.2023 agb_02.03.2024 agb_01.10.2024",
        "tos-11-15-2023 tos-02-20-2024 tos-10-01-2024",
        "cgv-1er-octobre-2023 cgv-5-février-2024 cgv-2-août-2024",
        "policy-20231115 policy-2024-02-03 policy-2024.10",
        "2023/terms 2024/terms",
        "msa-v1 msa-v1.1 msa-v9 msa-v10-draft msa-v10 msa-v10-final msa-v10-signed",
        "nda nda-v2 nda-v3-2025-01-04",
        "report-Q4-2023 report-Q1-2024 report-Q2-2024",
    ],
)
def test_each_version_follows_the_latest_before_it(names):
    versions = [Version(f"{name}.pdf", name) for name in names.split()]
    found = [predecessor(new, reversed(versions), lambda old, new: 1) for new in versions[1:]]
    assert found == versions[:-1]
