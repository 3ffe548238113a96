"""The traces of text of which it is not certain that it can be seen as it is read."""

from gitdiff_sections.extract.docx.areas import Verdict
from gitdiff_sections.extract.traces import digest_of
from gitdiff_sections.model import Origin, Trace


class Doubts:
    def __init__(self) -> None:
        self.traces: list[Trace] = []
        self._stretch: tuple[Verdict, int, str] | None = None  # the last trace's: its paragraph, and its letters

    def of_whole(self, verdict: Verdict, end: Origin) -> None:
        """For a paragraph or a picture."""
        self._stretch = None
        if verdict.doubt:
            self.traces.append(Trace(verdict.doubt, "", end, verdict.measures, goes_with_text=True))

    def cares_for(self, verdict: Verdict) -> bool:
        """Whether a run with this verdict starts, continues or ends a trace."""
        return bool(verdict.doubt or self._stretch)

    def of_run(self, verdict: Verdict, text: str, end: Origin) -> None:
        """Runs that follow each other get one trace, since programs cut them where they like."""
        if not (letters := "".join(text.split())):
            return
        if self._stretch and self._stretch[:2] == (verdict, end.line):
            letters = self._stretch[2] + letters
            self.traces.pop()
        self._stretch = (verdict, end.line, letters) if verdict.doubt else None
        if verdict.doubt:
            self.traces.append(Trace(verdict.doubt, digest_of(letters), end, verdict.measures, goes_with_text=True))
