import pytest

from tests.promises.releases import RELEASES


@pytest.fixture(scope="package", params=RELEASES, ids=lambda release: release.folder.name)
def release(request):
    return request.param
