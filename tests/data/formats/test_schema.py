from tests.support.schema import PIN, schema


def test_what_is_stored_is_what_the_format_number_stands_for():
    """An older release refuses a file by its number. So once a format is released, any change needs a new number."""
    assert schema() == PIN.read_text(encoding="utf-8").splitlines(), "To pin it: python -m tests.support.schema"
