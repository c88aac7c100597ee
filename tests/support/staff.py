"""Members and moderators of a running site, made and used as an operator would."""

import re
import subprocess
from contextlib import contextmanager

import httpx

from tests.support.sites import MANAGE

PASSWORD = "plum orchard 41"


def make_administrator(server, name):
    env = server.env | {"DJANGO_SUPERUSER_PASSWORD": PASSWORD}
    command = [*MANAGE, "createsuperuser", "--noinput", "--name", name]
    subprocess.run(command, env=env, check=True, capture_output=True)


class Browser(httpx.Client):
    def __init__(self, server, cookies=None):
        super().__init__(
            base_url=server.url, cookies=cookies, trust_env=False, follow_redirects=True, timeout=30
        )
        self.get("/")

    def submit(self, path, **form):
        return self.post(path, data=form | {"csrfmiddlewaretoken": self.cookies["csrftoken"]})

    def secret_from(self, **form):
        return re.search(r'id="secret">(.*?)<', self.submit("/account", **form).text)[1]

    def user_id(self):
        return self.get("/api/v1/me").json()["id"]


@contextmanager
def signed_in(server, name):
    browser = Browser(server)
    try:
        browser.submit("/sign-in", username=name, password=PASSWORD)
        yield browser
    finally:
        browser.close()
