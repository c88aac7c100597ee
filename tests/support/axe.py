"""axe-core, run on whatever a page shows now."""

from tests.support.sites import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
RUN = """async (options) => {
    // To preload an imported sheet, axe would add inline styles, which the site's policy forbids.
    const usual = { resultTypes: ["violations"], preload: false };
    const { violations } = await axe.run({ ...usual, ...options });
    return violations.flatMap(({ id, impact, nodes }) =>
        nodes.map((node) => [impact, `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`]));
}"""


def faults(page, impacts=("serious", "critical")):
    """In the light scheme, and then the colours again in the dark one."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = []
    for scheme, options in [("dark", {"runOnly": ["color-contrast"]}), ("light", {})]:
        page.emulate_media(color_scheme=scheme)
        found += [words for impact, words in page.evaluate(RUN, options) if impact in impacts]
    return found
