from tools.schema import LISTING, describe_schema


def test_the_schema_does_not_change_unless_its_revision_does():
    advice = "Raise REVISION in tgbot/store/codec.py, and run `python -m tools.schema`."

    assert LISTING.exists(), advice
    assert describe_schema() == LISTING.read_text("utf-8"), advice
