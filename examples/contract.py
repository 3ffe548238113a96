"""A sample contract in two versions. Run this to write `msa-old.pdf` and `msa-new.pdf` again.

The second version is set in another font and margin, so that only the wording can explain what the diff shows.
"""

import zipfile
from html import escape
from pathlib import Path

import pymupdf

Chapters = dict[str, str | dict[str, str]]

OLD: Chapters = {
    "Definitions": "“Services” means the hosting and support described in an Order. “Order” means a document, signed "
    "by both parties, that refers to this Agreement. “Customer Data” means all data that the Customer "
    "stores in the Services.",
    "Services": {
        "Provision": "The Supplier shall provide the Services with reasonable skill and care, in the manner that "
        "each Order describes.",
        "Availability": "The Supplier shall keep the Services available for 99.9% of each calendar month, not counting "
        "maintenance that it announces five days ahead.",
    },
    "Fees": {
        "Charges": "The Customer shall pay the fees stated in each Order. Fees exclude value added tax.",
        "Payment Terms": "Invoices are due within 30 days of receipt. Late amounts bear interest at 4% a year. The "
        "Customer may withhold an amount that it disputes in good faith.",
    },
    "Data Protection": {
        "Security": "The Supplier shall protect Customer Data with technical and organisational measures that suit "
        "the risk, and shall test them at least once a year.",
        "Data Breach Notice": "The Supplier shall notify the Customer within 48 hours of learning that Customer Data "
        "was lost or disclosed. The notice shall say what happened, which data is affected and what the "
        "Supplier is doing about it.",
        "Subcontractors": "The Supplier shall not let a subcontractor process Customer Data without the written "
        "consent of the Customer.",
        "Return of Data": "When this Agreement ends, the Supplier shall return all Customer Data in a common format "
        "and then erase its own copies.",
    },
    "Limitation of Liability": "Neither party is liable for indirect loss. The total liability of each party is "
    "limited to the fees paid in the twelve months before the claim arose.",
    "Termination": "Either party may end this Agreement on 90 days' written notice. Section 4.4 continues to apply "
    "after it ends.",
    "Governing Law": "This Agreement is governed by the law of England and Wales, whose courts have exclusive "
    "jurisdiction.",
    "Notices": "A notice under this Agreement is valid only if it is given in writing to the address in the latest "
    "Order.",
}


def revised() -> Chapters:
    new: Chapters = {title: dict(body) if isinstance(body, dict) else body for title, body in OLD.items()}
    services, fees, data = new["Services"], new["Fees"], new["Data Protection"]
    assert isinstance(services, dict) and isinstance(fees, dict) and isinstance(data, dict)
    services["Availability"] = services["Availability"].replace("shall keep", "may keep")
    fees["Payment Terms"] = fees["Payment Terms"].replace("30 days", "10 days")
    fees["Price Review"] = "The Supplier may raise the fees once a year by giving the Customer one month's notice."
    del data["Data Breach Notice"]
    new["Governing Law"] = new.pop("Governing Law")
    return new


def write_pdf(chapters: Chapters, path: Path, font: str, margin: int) -> None:
    html = "<h1>Master Services Agreement</h1>"
    for number, (title, body) in enumerate(chapters.items(), 1):
        html += f"<h2>{number}. {title}</h2>"
        if isinstance(body, str):
            html += f"<p>{escape(body)}</p>"
        else:
            for part, (name, text) in enumerate(body.items(), 1):
                html += f"<p><b>{number}.{part} {name}.</b> {escape(text)}</p>"
    style = f"* {{font-family: {font}}} p {{font-size: 12px; line-height: 1.5}} h2 {{font-size: 15px}}"
    story = pymupdf.Story(html, style)
    paper = pymupdf.paper_rect("a4")
    frame = pymupdf.Rect(margin, 90, paper.width - margin, paper.height - 90)
    with story.write_with_links(lambda *_: (paper, frame, None)) as pdf:
        for page in pdf:
            page.insert_text((margin, 50), "Master Services Agreement", fontsize=8)
            page.insert_text((margin, 800), f"Page {page.number + 1} of {len(pdf)}", fontsize=8)
        pdf.subset_fonts()
        pdf.save(path, garbage=4, deflate=True, no_new_id=True)


def write_word(path: str, chapters: Chapters, edit: tuple[str, str] = ("", "")) -> None:
    """With one phrase replaced by another."""

    def heading(text: str, level: int) -> str:
        return f'<p><pPr><outlineLvl w:val="{level}"/></pPr><r><rPr><b/></rPr><t>{escape(text)}</t></r></p>'

    body = ""
    for number, (title, content) in enumerate(chapters.items(), 1):
        body += heading(f"{number}. {title}", 0)
        for step, (name, text) in enumerate((content if isinstance(content, dict) else {"": content}).items(), 1):
            body += heading(f"{number}.{step} {name}", 1) if name else ""
            body += f"<p><r><t>{escape(text.replace(*edit))}</t></r></p>"
    schemas = "http://schemas.openxmlformats.org"
    word = f"{schemas}/wordprocessingml/2006/main"
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("word/document.xml", f'<document xmlns="{word}" xmlns:w="{word}"><body>{body}</body></document>')
        file.writestr(
            "_rels/.rels",
            f'<Relationships xmlns="{schemas}/package/2006/relationships"><Relationship Id="main" '
            f'Type="{schemas}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/>'
            "</Relationships>",
        )
        file.writestr(
            "[Content_Types].xml",
            f'<Types xmlns="{schemas}/package/2006/content-types">'
            '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            '<Override PartName="/word/document.xml" '
            'ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>',
        )


if __name__ == "__main__":
    write_pdf(OLD, Path(__file__).with_name("msa-old.pdf"), "serif", 72)
    write_pdf(revised(), Path(__file__).with_name("msa-new.pdf"), "sans-serif", 96)
