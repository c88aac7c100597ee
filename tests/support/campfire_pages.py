"""People round a campfire, in real browsers."""

import time

from playwright.sync_api import expect

SLOW = 120_000

# Phones offer each other only loopback, so no packet leaves this machine. What each data channel
# accepts is noted for the wire panel's test, and the camera is a canvas that the test can paint.
RIG = """
const described = Object.getOwnPropertyDescriptor(RTCPeerConnection.prototype, "localDescription");
Object.defineProperty(RTCPeerConnection.prototype, "localDescription", {
  get() {
    const { type, sdp } = described.get.call(this);
    const isKept = (line) => !line.startsWith("a=candidate") || line.includes(" 127.0.0.1 ");
    return { type, sdp: sdp.split("\\r\\n").filter(isKept).join("\\r\\n") };
  },
});
window.accepted = 0;
const { send } = RTCDataChannel.prototype;
RTCDataChannel.prototype.send = function (frame) {
  send.call(this, frame);
  window.accepted += frame.byteLength;
};
window.pointCameraAt = async (png) => {
  const bytes = Uint8Array.from(png);
  const picture = await createImageBitmap(new Blob([bytes], { type: "image/png" }));
  const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
  const paint = canvas.getContext("2d");
  setInterval(() => {
    paint.resetTransform();
    paint.fillStyle = "#876";
    paint.fillRect(0, 0, 640, 480);
    paint.rotate(0.1);
    paint.drawImage(picture, 180, 30, 360, 360);
  }, 100);
  navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
};
"""


def rig(page):
    page.context.grant_permissions(["camera"])
    page.add_init_script(RIG)


def begin(page, name, way, dealing=None):
    page.set_default_timeout(SLOW)
    page.get_by_label("Your name").fill(name)
    if dealing:
        page.locator("[name=dealing]").select_option(dealing)
    page.get_by_role("button", name=way, exact=True).click()


def press(page, name, within="#between"):
    page.locator(within).get_by_role("button", name=name).click(timeout=SLOW)


def open_panel(page, name):
    if page.locator("#drawer-button[aria-expanded=false]").is_visible():
        page.locator("#drawer-button").click()
    page.get_by_role("tab", name=name).click()


def close_panel(page):
    if page.locator("#side-close").is_visible():
        page.locator("#side-close").click()


def own_code(page):
    expect(page.locator("#own-code")).to_be_visible(timeout=SLOW)
    return page.locator("#own-text").text_content()


def paste(reader, text):
    reader.get_by_label("Their code").fill(text, timeout=SLOW)
    press(reader, "Use it", "#pairing")


def scan(reader, shower):
    own_code(shower)
    picture = shower.get_by_role("img", name="QR code").screenshot()
    reader.evaluate("(png) => pointCameraAt(png)", list(picture))
    press(reader, "Scan theirs", "#pairing")


def expect_seated(pages, count):
    for page in pages:
        expect(page.locator("#players li:not(:has-text('left'))")).to_have_count(
            count, timeout=SLOW
        )


def chips(page):
    rows = page.locator("#players li").evaluate_all(
        "rows => rows.map(row => ['bdi', '.chips-held'].map(s => row.querySelector(s).textContent))"
    )
    return {name: int(held.replace(",", "")) for name, held in rows}


def holes(page):
    cards = page.locator(".hole-cards .card")
    expect(cards).to_have_count(2, timeout=SLOW)
    return cards.evaluate_all("cards => cards.map(card => card.dataset.card)")


def deal(pages):
    for page in pages:
        page.locator("#between .primary").click(timeout=SLOW)
    for page in pages:
        expect(page.locator("#between")).to_be_hidden(timeout=SLOW)


def keep_pressing(pages, control, until):
    deadline = time.monotonic() + SLOW / 1000
    while not until():
        assert time.monotonic() < deadline, "The hand never got there."
        for page in pages:
            page.evaluate("(control) => document.querySelector(control)?.click()", control)
        pages[0].wait_for_timeout(150)


def finish_the_hand(pages, control=".call-or-check"):
    """Returns the chips, once every page has checked the deal and a majority has signed."""
    keep_pressing(pages, control, lambda: all(p.locator("#between").is_visible() for p in pages))
    for page in pages:
        expect(page.locator("#between [data-verdict=pass]")).to_be_visible()
        expect(page.locator("#check")).to_contain_text("signed the same chips")
    held = [chips(page) for page in pages]
    assert all(each == held[0] for each in held)
    return held[0]


def wire_rows(page):
    """Oldest first, as (kind, direction, payload, signature, bytes)."""
    open_panel(page, "Wire")
    expect(page.locator("#wire-rows tr").first).to_be_visible()
    while page.locator("#wire-more").is_visible():
        page.locator("#wire-more").click()
    rows = page.locator("#wire-rows tr").evaluate_all(
        """rows => rows.map(row =>
            [...row.querySelectorAll(".kind, .direction, .size")].map(cell => cell.textContent))"""
    )
    close_panel(page)
    return [(kind, way, *map(int, counts)) for kind, way, *counts in reversed(rows)]
