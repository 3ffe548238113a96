"""The JSON output, which `schema.json` describes. Fields may be added, never renamed or dropped."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from gitdiff_sections.model import (
    Change,
    Commit,
    Comparison,
    Document,
    Edit,
    Finding,
    ReviewedCommit,
    Revision,
    Section,
    Topic,
)
from gitdiff_sections.model.matrix import Matrix
from gitdiff_sections.model.three_way import ThreeWay
from gitdiff_sections.render.pages import last_page
from gitdiff_sections.text.glossary import Glossary

FORMAT_VERSION = 1


def outline_json(document: Document, findings: Iterable[Finding]) -> str:
    return _dump(
        path=document.path,
        sections=[{**_section(section), "text": section.text} for section in document.sections],
        set_aside=[{"kind": item.kind, "page": item.page, "text": item.text} for item in document.set_aside],
        findings=[_finding(finding) for finding in findings],
        notes=document.note_sentences,
        definitions=_definitions(Glossary(document.sections)),
    )


def _definitions(glossary: Glossary) -> list[dict[str, Any]]:
    return [
        {
            "term": glossary.terms[key],
            "sections": list(dict.fromkeys(entry.section.index for entry in entries)),
            "used_in": list(dict.fromkeys(mention.section.index for mention in glossary.mentions.get(key, ()))),
        }
        for key, entries in glossary.entries.items()
    ]


def comparisons_json(
    comparisons: Iterable[Comparison], notes: Sequence[str] = (), conflicts: Sequence[ThreeWay] = ()
) -> str:
    unmerged = {"conflicts": list(map(_three_way, conflicts))} if conflicts else {}
    return _dump(files=[_file(comparison) for comparison in comparisons], notes=notes, **unmerged)


def three_way_json(three_way: ThreeWay, notes: Sequence[str]) -> str:
    return _dump(**_three_way(three_way), notes=notes)


def _three_way(three_way: ThreeWay) -> dict[str, Any]:
    clauses = [{"heading": clause.heading, "state": clause.state} for clause in three_way.clauses]
    return {"files": [_file(three_way.ours), _file(three_way.theirs)], "clauses": clauses}


def matrix_json(matrix: Matrix) -> str:
    documents = [
        {"path": copy.path, "deviates": copy.deviates, "fields": copy.fields, "error": copy.error, "notes": copy.notes}
        for copy in matrix.copies
    ]
    clauses = [
        {
            "heading": row.heading,
            "variants": [
                {"paths": paths, "edits": list(map(_edit, departure.edits))} for _, departure, paths in row.variants
            ],
        }
        for row in matrix.rows
    ]
    return _dump(template=matrix.template, documents=documents, clauses=clauses)


def history_json(path: str | None, revisions: Iterable[Revision]) -> str:
    from gitdiff_sections.render.trail import by_document

    entries = by_document(revisions, lambda own: list(map(_revision, own)))
    return _dump(path=path, revisions=[entry for own in entries for entry in own])


def topics_json(topics: Iterable[Topic], notes: Sequence[str]) -> str:
    return _dump(sections=[topic._asdict() for topic in topics], notes=notes)


def doctor_json(checks: Sequence[dict[str, str]]) -> str:
    return _dump(checks=checks)


def replay_json(commits: Iterable[ReviewedCommit], notes: Sequence[str]) -> str:
    entries = [{**_commit(reviewed.commit), "files": list(map(_file, reviewed.comparisons))} for reviewed in commits]
    return _dump(commits=entries, notes=notes)


def _commit(commit: Commit) -> dict[str, Any]:
    return {"commit": commit.id, "author": commit.author, "date": commit.date, "subject": commit.subject}


def _committed(commit: Commit) -> dict[str, Any]:
    return {**_commit(commit), "committer": commit.committer, "commit_date": commit.commit_date}


def _revision(revision: Revision) -> dict[str, Any]:
    return {
        **_commit(revision.commit),
        "reason": revision.reason,
        "approvals": [{**_committed(own), "merge": merge and _committed(merge)} for own, merge in revision.arrivals],
        **_attributes(revision.comparison, "old_path new_path notes"),
        "change": revision.change and _change(revision.change),
        "findings": [_finding(finding) for finding in revision.findings],
    }


def _dump(**fields: Any) -> str:
    # GitHub's runner obeys "##[" anywhere in a log.
    return json.dumps({"format_version": FORMAT_VERSION, **fields}).replace("##[", "#\\u0023[") + "\n"


def _file(comparison: Comparison) -> dict[str, Any]:
    return {
        "old_path": comparison.old_path,
        "new_path": comparison.new_path,
        "status": comparison.status,
        "changes": [_change(change) for change in comparison.changes],
        "set_aside_edits": [{**_edit(edit), "set_aside": edit.set_aside} for edit in comparison.set_aside_edits],
        "findings": [_finding(finding) for finding in comparison.findings],
        "notes": comparison.notes,
        "replaced_terms": [asdict(term) for term in comparison.replaced_terms],
        "doubts": [doubt._asdict() for doubt in comparison.doubts],
        "filled": [place._asdict() for place in comparison.filled],
        "counterparts": [[old and old.index, new and new.index] for old, new in comparison.counterparts],
        "answers": [answer._asdict() | {"by": answer.by._asdict()} for answer in comparison.answers],
        "judged": comparison.is_judged,
    }


def _attributes(record: object, names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names.split()}


def _section(section: Section) -> dict[str, Any]:
    return _attributes(section, "index number title title_generated level page line path")


def _change(change: Change) -> dict[str, Any]:
    return {
        "status": change.status,
        "old": [_section(section) for section in change.old],
        "new": [_section(section) for section in change.new],
        "moved": change.moved,
        "renumbered": change.renumbered,
        "retitled": change.retitled,
        "moved_to": change.moved_to,
        "change": round(change.change, 6),
        "lost": round(change.lost, 6),
        "title_edits": [_edit(edit) for edit in change.title_edits],
        "edits": [{**_edit(edit), "last_page": last_page(change, edit)} for edit in change.edits],
        "highlights": [{"kind": own.kind, "old": own.old, "new": own.new} for own in change.highlights],
    }


def _edit(edit: Edit) -> dict[str, Any]:
    names = "move_id old_section new_section page kind slot clause row column old_page new_page"
    signatures = {"tracked": edit.tracked, "rejects": edit.rejects}
    opening = {"op": edit.op, "text": edit.text, "cause": edit.cause or edit.on_scan}
    return {**opening, **{name: by and by._asdict() for name, by in signatures.items()}, **_attributes(edit, names)}


def _finding(finding: Finding) -> dict[str, Any]:
    return _attributes(
        finding, "rule severity message old_sections new_sections accepted quote clause near_misses term"
    )
