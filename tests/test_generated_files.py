from scripts.generate import outputs


def test_generated_files_are_fresh():
    stale = [str(path) for path, text in outputs().items() if not path.exists() or path.read_text("utf-8") != text]
    assert stale == [], "Run `make generate`."
