import logging

import pytest


@pytest.fixture(autouse=True)
def no_check_crashes(caplog):
    """The product logs a check's exception and goes on, which would hide it from every test."""
    yield
    logged = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert [record.getMessage() for record in logged if record.name.startswith("axon_lsp.analysis")] == []
