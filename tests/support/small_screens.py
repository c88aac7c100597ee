"""The rules for a phone: no text under 12 px, no target under 44 px, and no sideways scrolling.

A link inside a sentence is exempt from the rule for targets, as in WCAG 2.5.5, and so is what is
printed on a card, which scales with it.
"""

MEASURE = """() => {
    const faults = new Set();
    const name = (each) => `${each.parentElement.className}>${each.localName}.${each.className}`;
    const isShown = (each) =>
        each.checkVisibility({visibilityProperty: true}) && !each.closest(".spoken, .card");
    const ownText = (each) =>
        [...each.childNodes].filter((node) => node.nodeType === 3).map((n) => n.data).join("").trim();

    for (const each of [...document.body.querySelectorAll("*")].filter(ownText).filter(isShown)) {
        const scale = each.getScreenCTM?.().d ?? 1;
        const size = parseFloat(getComputedStyle(each).fontSize) * scale;
        if (size < 11.95) faults.add(`text of ${size.toFixed(1)} px: ${name(each)}`);
    }

    const controls = "a[href], button, summary, select, textarea, input";
    for (const each of [...document.querySelectorAll(controls)].filter(isShown)) {
        const isInline = getComputedStyle(each).display === "inline";
        if (isInline && /\\p{L}{2}/u.test(ownText(each.parentElement))) continue;
        const {width, height} = (each.closest("label") ?? each).getBoundingClientRect();
        if (Math.min(width, height) < 43.5)
            faults.add(`target of ${width | 0} by ${height | 0} px: ${name(each)} ${each.innerText}`);
    }

    const {scrollWidth, clientWidth} = document.documentElement;
    if (scrollWidth > clientWidth) faults.add(`the page is ${scrollWidth} px wide`);
    return [...faults];
}"""


def too_small(page):
    return page.evaluate(MEASURE)
