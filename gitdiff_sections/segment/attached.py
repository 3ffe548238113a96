"""Put the documents that a file carries after its own text, each under a heading with its name."""

from dataclasses import replace

from gitdiff_sections.model import Block, Cut, Origin, Reading, Run
from gitdiff_sections.text.tokenise import block_tokens


def with_attachment(host: Reading, name: str, attached: Reading) -> Reading:
    title, read, own = f"Attachment {name}", attached.extraction, host.extraction
    heading = Block(title, (Run(title, origin=Origin(0, part=f"{name}/", generated=True)),), own.format)
    tokens = [*host.tokens, *block_tokens(heading)]
    shift = len(tokens)
    cuts = [cut.moved(lambda at: at + shift)._replace(level=cut.level + 1) for cut in attached.cuts]
    extraction = replace(
        own,
        blocks=(*own.blocks, heading, *read.blocks),
        set_aside=own.set_aside + read.set_aside,
        pictures=own.pictures + read.pictures,
        traces=own.traces + read.traces,
        layouts=own.layouts + read.layouts,
        notes=own.notes + tuple(f"has an attachment, {name}, which {note}" for note in read.notes),
    )
    opening = Cut(len(host.tokens), range(len(host.tokens), shift), shift, None, 1)
    return Reading(
        extraction, tokens + attached.tokens, [*host.cuts, opening, *cuts], host.set_aside + attached.set_aside
    )
