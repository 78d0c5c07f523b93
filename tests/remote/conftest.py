import pytest

from services import clock, service  # noqa: F401


@pytest.fixture
def empty(new_collection):
    return new_collection()
