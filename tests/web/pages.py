"""What tests do on the pages, as a player would."""

from tests.support.browser import expect

LAPTOP = {"width": 1366, "height": 700}
SMALL_LAPTOP = {"width": 1280, "height": 600}
PHONE = {"width": 360, "height": 640}
LONG_NAMES = ["Marie-Antoinette Dupont", "Grand-père Maximilien", "Jean-Christophe", "Anne-Charlotte", "Zoé", "Léo"]


def enter_players(page, names):
    for seat, name in enumerate(names):
        expect(page.locator("#name-0")).to_be_visible()
        if not page.locator(f"#name-{seat}").count():
            page.click("#add-player")
        page.fill(f"#name-{seat}", name)


def join_link(laptop):
    """Switches the phones on, and returns what their QR code holds."""
    laptop.get_by_role("button", name="Téléphones").click()
    dialog = laptop.get_by_role("dialog")
    dialog.get_by_role("switch").check()
    link = dialog.locator(".join-link").inner_text()
    laptop.keyboard.press("Escape")
    return link


def seated_phone(visit, link, name, **options):
    phone = visit(link, PHONE, has_touch=True, is_mobile=True, **options)
    phone.get_by_role("button", name=name).click()
    expect(phone.get_by_text("Qui es-tu")).to_be_hidden()
    return phone


def expect_squares(page, *squares):
    for seat, square in enumerate(squares):
        expect(page.locator(f'[data-seat="{seat}"]')).to_have_attribute("data-square", str(square))


def expect_whole(page, *selectors):
    """The page needs no scrolling sideways, and none of these elements is cut."""
    cut = """selectors => ["html", ...selectors].filter((selector) => {
        const overflows = (each) => each.scrollWidth > each.clientWidth
            || (!each.matches("html, bdi") && each.scrollHeight > each.clientHeight + 1);
        const found = [...document.querySelectorAll(selector)];
        return !found.length || found.some(overflows);
    })"""
    page.evaluate("document.fonts.ready")
    found = page.evaluate(cut, list(selectors))
    assert found == [], (found, page.viewport_size)


def keep_texts(page, selector):
    """Returns a function that gives all that the element has said since. A check that polls could miss some."""
    page.evaluate(
        """selector => {
            window.texts = [];
            const keep = () => window.texts.push(document.querySelector(selector)?.textContent ?? "");
            new MutationObserver(keep).observe(document.body, { childList: true, subtree: true });
        }""",
        selector,
    )
    return lambda: list(dict.fromkeys(" ".join(text.split()) for text in page.evaluate("window.texts") if text))


def close_card(page):
    """With no answer heard, the referee asks whether the answerer really got through."""
    page.keyboard.press("Space")
    expect(page.locator(".ask")).to_be_visible()
    page.keyboard.press("a")


def open_card(page):
    expect(page.locator(".card")).to_have_attribute("data-phase", "between")
    page.keyboard.press("Space")
    expect(page.locator(".card")).to_have_attribute("data-phase", "reading")
