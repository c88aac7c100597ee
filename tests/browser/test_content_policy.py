import re

import httpx
from playwright.sync_api import expect

from tests.support.staff import PASSWORD, make_administrator

INJECTION = """() => {
    const script = Object.assign(document.createElement("script"), {text: "window.ran = true"});
    document.body.append(script);
    document.body.insertAdjacentHTML("beforeend", '<p id="injected" style="display: none">x</p>');
    const empty = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
    return WebAssembly.compile(empty).then(() => "compiled", () => window.ran ?? "blocked");
}"""


def test_injected_markup_does_nothing_and_would_fail_a_test(visit, site, policy_violations):
    page = visit(site.url)
    assert page.evaluate(INJECTION) == "blocked"
    expect(page.locator("#injected")).to_be_visible()
    assert {"script-src", "style-src"} <= set(re.findall(r"\w+-src", " ".join(policy_violations)))
    policy_violations.clear()


def test_every_list_and_form_of_the_admin_keeps_to_the_policy(visit, site):
    make_administrator(site, "Keeper")
    page = visit(f"{site.url}/admin/")
    page.get_by_label("Handle").fill("Keeper")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator("#dashboard")).to_be_visible()
    lists = page.locator("#content-main th[scope=row] a").evaluate_all("a => a.map(a => a.href)")
    assert len(lists) >= 4
    for url in [*lists, f"{site.url}/admin/password_change/"]:
        assert "script-src 'self';" in page.goto(url).headers["content-security-policy"]
        for row in page.locator("#result_list tbody th a").all()[:1]:
            assert page.goto(site.url + row.get_attribute("href")).ok


def test_static_files_are_compressed_and_kept_until_they_change(site):
    with httpx.Client(base_url=site.url, trust_env=False, timeout=30) as client:
        page = client.get("/")
        address = re.search(r"/static/\w+/js/app\.bundle\.js", page.text)[0]
        script = client.get(address)
        assert page.headers["content-encoding"] == script.headers["content-encoding"] == "gzip"
        assert "immutable" in script.headers["cache-control"]

        for other in ("/static/js/app.bundle.js", "/static/0123456789ab/js/app.bundle.js"):
            answer = client.get(other)
            assert (answer.text, answer.headers["cache-control"]) == (script.text, "no-cache")
        again = client.get(address, headers={"If-None-Match": script.headers["etag"]})
        assert (again.status_code, again.content) == (304, b"")
        for codings in ("identity", "gzip;q=0, br"):
            plain = client.get(address, headers={"Accept-Encoding": codings})
            assert (plain.text, plain.headers.get("content-encoding")) == (script.text, None)
        assert "import {" in client.get("/static/js/app.js").text
        no_bundles = ("js/nothing.bundle.js", "js/app.bundle.bundle.js", "admin/js/core.bundle.js")
        for missing in ("js", "js/nothing.js", "%2e%2e/manage.py", "%00", *no_bundles):
            assert client.get(f"/static/{missing}").status_code == 404
