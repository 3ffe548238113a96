"""Text that would act on a terminal, a browser or a code host if it were not escaped."""

from tests.documents import prose

HOSTILE = "<script>alert(1)</script> @name #12 | `` ` [/x] [bold]b :smile: ::error ##[error] \x1b[31m \u202e www.a.example </pre> **b**"


def hostile_repository(repo):
    name = "@name #12 | `a` <b> \x1b[31m\n::error.txt"
    repo.commit(
        {
            ".gitattributes": "*.txt diff=sections-text",
            name: f"{prose(1)}\n\nClause {HOSTILE[:60]}\n===\n\n{HOSTILE}\n\nKept\n===\n\n{prose(2)}\n",
        }
    )
    repo.stage({name: f"{prose(1)}\n\nKept\n===\n\n{prose(2)}\n\n::error x\n\n/close\n"})
    repo.tool("accept", "--all", "--reason", HOSTILE + "\n\n# heading")
