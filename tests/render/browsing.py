"""Open a page that the tool wrote, and ask what its reader would see."""

import pymupdf

PHONE, DESK = 390, 1280
HEIGHT = 800


def visit(browser, folder, html, width=DESK, fragment="", script=True):
    folder.write("report.html", html)
    page = browser.new_page(viewport={"width": width, "height": HEIGHT}, java_script_enabled=script)
    page.set_default_timeout(10_000)
    page.events = []
    for event in ("request", "dialog", "pageerror", "console"):
        page.on(event, lambda _, event=event: page.events.append(event))
    page.goto((folder.path / "report.html").as_uri() + fragment)
    return page


def report(browser, folder, old, new, name="new.md", **options):
    old_name = "old" + name[name.rindex(".") :]
    folder.write(old_name, old)
    folder.write(name, new)
    return visit(browser, folder, folder.tool("compare", old_name, name, "--format", "html"), **options)


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def is_in_sight(locator):
    """On the screen, with nothing over its middle."""
    return locator.evaluate("""element => {
        const box = element.getClientRects()[0];
        return !!box && element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    }""")


def label_of(locator):
    """What the style sheet writes before it."""
    content = locator.evaluate("element => getComputedStyle(element, '::before').content")
    return "" if content == "none" else content.strip('"')


def broken_words(page, selector):
    """Those that stand on more than one line."""
    return page.locator(selector).evaluate_all(r"""elements => elements.flatMap(element => {
        const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), broken = [], range = new Range();
        while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/[\w.,]+/g)) {
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (new Set([...range.getClientRects()].map(box => box.top)).size > 1) broken.push(word[0]);
        }
        return broken;
    })""")


def printed(page):
    """The text of each sheet of A4."""
    with pymupdf.open(stream=page.pdf(format="A4", prefer_css_page_size=True)) as file:
        return [" ".join(sheet.get_text().split()) for sheet in file]
