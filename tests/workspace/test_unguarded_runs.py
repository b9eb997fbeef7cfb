def test_the_note_comes_and_goes_with_the_anchors_of_any_module(project):
    project.write({"main.axon": "import lib.{F}\nrun F()", "lib.axon": "flow F() { }"})
    assert project.found() == []
    project.write({"lib.axon": "flow F() { }\nanchor A { require: deterministic }"})
    assert project.found() == [("information", "unguarded-run", "F")]
    assert project.write({"lib.axon": "flow F() { }"}).found() == []
