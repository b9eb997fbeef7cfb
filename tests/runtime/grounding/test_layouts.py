"""A number belongs to the heading, the column or the record that it stands under, on either side."""

import pytest

from tests.runtime.grounding.test_support_kinds import backed

PROSE = "The Basic plan costs $10 per month and has 5 GB. The Pro plan costs $25 per month and has 100 GB."
LAYOUTS = [
    "## Basic\n- Price: ${basic}\n\n## Pro\n- Price: ${pro}",
    "# Plans\n\n## Basic plan\nPrice: ${basic}\n\n## Pro plan\nPrice: ${pro}",
    "**Basic plan**\n- Price: ${basic}\n\n**Pro plan**\n- Price: ${pro}",
    "Basic plan:\n- Price: ${basic}\n\nPro plan:\n- Price: ${pro}",
    "| | Basic | Pro |\n|---|---|---|\n| Price | ${basic} | ${pro} |",
    "| Feature | Basic | Pro |\n|---|---|---|\n| Price | ${basic} | ${pro} |",
    '[{{"plan": "Basic", "price": {basic}}}, {{"plan": "Pro", "price": {pro}}}]',
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_in_the_evidence(layout):
    chunk = layout.format(basic=10, pro=25)
    claims = ["The price of Basic is $10.", "The price of Basic is $25.", "Pro costs $25.", "Pro costs $10."]
    assert [backed(claim, chunk) for claim in claims] == [True, False, True, False]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_in_the_answer(layout):
    assert backed(layout.format(basic=10, pro=25), PROSE)
    assert not backed(layout.format(basic=25, pro=10), PROSE)
