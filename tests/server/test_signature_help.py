import pytest
from lsprotocol import types as lsp


@pytest.mark.parametrize("name", ["Ask", "Señal"])
async def test_the_active_parameter(editor, name):
    cursor = editor.open_marked(f'flow {name}(a: Text, b: Int) {{ }}\nrun {name}("😀", $0')
    found = await editor.client.text_document_signature_help_async(lsp.SignatureHelpParams(*cursor))
    [signature] = found.signatures
    active = signature.parameters[found.active_parameter].label
    assert signature.label == f"{name}(a: Text, b: Int)"
    assert (active if isinstance(active, str) else signature.label[slice(*active)]) == "b: Int"
