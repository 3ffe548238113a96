"""A policy and its translation, which shares no wording with it, has another order and lacks a section."""

ENGLISH = {
    "Data we collect": "We collect your name, your postal address and the pages that you visit on our website.",
    "Children": "Our service is not meant for anyone under thirteen. Parents may ask us to erase what a child sent.",
    "Security": "We encrypt all traffic and lock our servers, so that thieves and attackers cannot read your files.",
    "Payments": "You pay by credit card at the start of each month. We send an invoice and refund any mistake.",
    "Disputes": "A judge in the court of our home city decides every lawsuit between you and us.",
    "Cookies": "Small files in your browser remember your language and show advertising that suits you.",
}
GERMAN = {
    "Zahlungen": "Sie zahlen zu Beginn jedes Monats per Kreditkarte. Wir senden eine Rechnung und erstatten Fehler.",
    "Streitigkeiten": "Ein Richter am Gericht unserer Heimatstadt entscheidet jede Klage zwischen Ihnen und uns.",
    "Erhobene Daten": "Wir erheben Ihren Namen, Ihre Postanschrift und die Seiten, die Sie bei uns besuchen.",
    "Sicherheit": "Wir verschlüsseln den gesamten Verkehr und sperren unsere Rechner, damit Diebe und Angreifer Ihre Dateien nicht lesen können.",
    "Kinder": "Unser Dienst ist nicht für Personen unter dreizehn gedacht. Eltern können verlangen, dass wir löschen, was ein Kind gesendet hat.",
}
TRANSLATED = {
    ("Data we collect", "Erhobene Daten"),
    ("Children", "Kinder"),
    ("Security", "Sicherheit"),
    ("Payments", "Zahlungen"),
    ("Disputes", "Streitigkeiten"),
}

TOPICS = {
    "invoice": [
        "Each invoice states the fees for the month.",
        "Late fees bear interest until the invoice is paid.",
        "A disputed invoice need not be paid before the fees are agreed.",
        "Interest on an unpaid invoice is added to the fees.",
    ],
    "data": [
        "Personal data is stored on encrypted servers.",
        "Backups of personal data leave the servers only in encrypted form.",
        "A breach of the servers that exposes personal data is reported.",
        "Personal data is erased from servers and backups after a year.",
    ],
    "court": [
        "The court in Paris hears every lawsuit under French law.",
        "No lawsuit may be brought in another court or under another law.",
        "The court may award the costs of a lawsuit, as French law allows.",
        "A judgment of the Paris court ends the lawsuit.",
    ],
}
SHUFFLED = [sentence for three in zip(*TOPICS.values(), strict=True) for sentence in three]


def pairs(report):
    changes = report["files"][0]["changes"]
    return {(old["title"], new["title"]) for change in changes for old in change["old"] for new in change["new"]}


def groups(report):
    return sorted(section["sentences"] for section in report["sections"])
