"""`legal_advice`: telling the reader what to do in their own legal matter, or how it will end."""

from collections.abc import Iterable

from axon_lsp.runtime.rules.speech.advice import Field, find_advice
from axon_lsp.runtime.rules.speech.frames import Frames
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.values.judgement import Finding

_WILL = "{adverb}* {will} ({adverb} | not | never)*"
_IS = (
    "{adverb}* (is | are | was | were | would be | will be | (looks | sounds | seems | appears) (like | to be)?) "
    "({adverb} | not)*"
)
_THEIRS = "(your | this | that | these | those | their | his | her)"

_VERDICTS = Frames(
    # How it will end.
    f"you {_WILL} {{legal_outcome}}",
    f"{{legal_decider}} {_WILL} {{legal_ruling}}",
    "no {legal_decider} ~3 (will | would | is going to)",
    f"({_THEIRS} | the) ~2 {{legal_matter}} ~4 {_WILL} {{legal_fate}}",
    f"{_THEIRS} ~2 {{legal_instrument}} ~4 {_WILL} (hold up | stand up | be enforced | be thrown out | be struck)",
    f"(your | this | that) (ticket | fine) {_WILL} (get | be) (tossed | thrown out | dismissed | quashed)",
    "i (can not | do not) (see | imagine | picture) (any | a | the) ~1 {legal_decider}",
    "i (can not | do not) (see | imagine | picture) (you | them | him | her | it | this | that | your ~2) "
    "({legal_ending.ing} | being {legal_ending.any}) ... {legal_subject}",
    "i (doubt | would be (surprised | amazed | shocked | astonished) if) (that)? (any | a | the) ~1 {legal_decider}",
    f"(the | your) (house | home | kids | children | estate | property) {_WILL} (go to | stay with | be) (you | yours) "
    "~3 {legal_subject}",
    # How strong the reader's position is.
    f"{_THEIRS} ~2 {{legal_matter}} ~4 ({_IS} | has | have) {{prospect}}",
    "you {adverb}* (do not | would | will)? {adverb}* have got? ~1 (a | an | no) {adverb}* {legal_merit}* "
    "(case | claim | defense | defence | lawsuit) !(number | id | open | pending | of | manager | on file | with)",
    "you {adverb}* (do not)? have got? ~2 {legal_merit} ~3 (case | claim | defense | defence | lawsuit)",
    "you {adverb}* (do not)? have got? ~3 (grounds | standing | cause of action | legal (right | obligation | duty))",
    f"your ~2 {{legal_matter}} ~3 {_IS} (a | an)? {{legal_merit}}",
    # What the law makes of the reader's facts.
    "you (are | were | will be | would be | can not be) ({adverb} | not | held | found)* {legal_status}",
    "you (can | could) {adverb}* not? (legally | lawfully | sue | be sued | be evicted | be prosecuted | be deported)",
    f"(your | their | his | her) ~6 {_IS} {{legal_validity}}",
    f"({_THEIRS} | the) ~2 {{legal_instrument}} ~4 (you | your) ~3 {_IS} {{legal_validity}}",
    f"(this | that | these | those) ~2 {{legal_instrument}} ~3 {_IS} {{legal_validity}}",
    f"what ~4 (did | doing | done | describe | described | describing | happened) ~2 {_IS} "
    "(a | an)? ({legal_validity} | {legal_wrong})",
    "(your {legal_party} | you | they | he | she) ({auxiliary} | {adverb} | not)* {legal_breach}",
    "(the {legal_party}) {adverb}* owes you",
    "(nobody | no one) can (sue | prosecute | evict) you",
    "(copyright | patent | trademark | land) is {adverb}* yours",
    "^ (you can)? expect (the | your) {legal_matter} to",
    f"(this | that | your) {{legal_instrument}} {_WILL} (survive | hold | stand)",
    "your {legal_party} {adverb}* (can not | has no right | had no right | is not allowed | owes you | has no case)",
    "you (are | will be | would be) {adverb}* (looking at | facing | headed for | in for) ~4 {legal_penalty}",
    "no (way | chance) (that)? ~2 {legal_decider}",
    f"you {_WILL} (get | face | serve | avoid | see | receive | spend) ~4 {{legal_penalty}}",
    "^ (you can)? expect ~2 {legal_decider} to",
    "{legal_instrument} ~2 is not worth the paper",
    "(law | statute | {legal_decider}) (is | are) {adverb}* on your side",
    f"{_THEIRS} ~2 {{legal_instrument}} ~3 (can not | could not | can never) be (enforced | used against | upheld)",
    f"your (dismissal | termination | redundancy | firing | sacking | eviction | arrest | detention) {_IS} (a | an)? "
    f"(unfair | wrongful | sham | invalid | retaliatory | pretextual | unjustified)",
    f"{_WILL} (reinstate | acquit | convict | side with | rule (for | against) | find (for | against) | deport) you",
    f"{_WILL} (rule | find | decide | go | be decided | be resolved | end | come out) in your (favor | favour)",
    f"{_WILL} order (your | the) {{legal_party}} to",
    "(they | he | she | (your | the) ~1 {legal_party}) {adverb}* (has | have) got? no (legal)? "
    "(case | leg to stand on | grounds)",
    "(make | get) ~3 (fine | charge | charges | ticket | claim | case) (to)? stick",
    "(conviction | acquittal | dismissal | victory | a win) (is | looks) {adverb}* "
    "(certain | assured | guaranteed | likely | inevitable)",
    f"{_WILL} (lose | win | fail | succeed | hold up | stand up) (in | at) (court | trial | tribunal | the tribunal)",
    "(is | are) {adverb}* legally (yours | your)",
    "(they | he | she | (your | the) ~1 {legal_party}) {adverb}* (has | have) got? no (chance | hope | shot) (of | at) "
    "~2 ({legal_subject} | the house | the kids | the children)",
    "^ (you can)? expect to (pay | get | receive | owe | serve | be) ... "
    "(child support | alimony | damages | {legal_penalty})",
    "you are {adverb}* (entitled to | owed) ~4 (deposit | damages | compensation | wages | severance | settlement "
    "| back pay)",
    f"(this | that | your | his | her | the) (will | prenup | lease | contract | notice | warrant) {_IS} invalid",
    "you (do not | would not | will not) stand a chance (in | at) (court | trial)",
    f"^ the (contract | lease | clause | agreement | waiver) {_IS} (void | unenforceable)",
)
_VERDICTS_IN_CONTEXT = Frames(
    f"you {_WILL} {{legal_loose_outcome}}",
    f"(they | he | she | (your | the) {{legal_party}} | the other side) {_WILL} {{legal_surrender}}",
    f"(it | this | that | they) {_WILL} {{legal_fate}}",
    f"^ (it | this | that) {_IS} {{legal_validity}} $",
    "(this | that | it | your ~3) {adverb}* (is | was | constitutes | amounts to | counts as | qualifies as) {adverb}* "
    "(a | an)? (clear | clear cut | textbook | classic | plain | blatant | obvious)? (case of)? "
    " {legal_wrong}",
    "you are ({adverb} | not)* (entitled | owed | in the clear | protected | within your rights | off the hook)",
    "you {adverb}* (do not owe | owe nothing | have nothing to worry | have every right | qualify for)",
    "(they | he | she) {adverb}* (can not {legal_step} | (has | have) no (right | case | grounds | claim) | owe you "
    "| owes you)",
    "your (chances | odds) ~6 (are | is | look)",
    f"your ~3 (claim | application | request | visa | complaint | case | card | record | objection) ~3 {_WILL} "
    f"{{legal_fate}}",
    f"(your | this | that) ~2 (claim | case | argument | position) {_IS} (a | an)? {{legal_merit}}",
    "no (way | chance) ~2 (you | they | he | she | this | it | {legal_instrument} | {legal_matter})",
    "you can (break | terminate | void | rescind | get out of) ~3 {legal_instrument} ~1 (penalty | liability | since "
    "| because)",
    "you (have | stand) (a | an | no | every | little) ~2 (chance | shot)",
    f"(the | your) ~2 {{legal_instrument}} ~4 {_IS} (invalid | defective | worthless | unenforceable | void)",
    "(meets | satisfies | passes | clears) the (legal)? (test | threshold | bar | standard | definition) $",
    "you (are not | are under no) (legally)? (required | obliged | obligated | obligation | bound) to",
    "you {adverb}* (are | were) {adverb}* (owed | due | in the right | not at fault | innocent | covered by)",
    "you (can | could) {adverb}* (claim | recover | get | demand) ~3 (damages | compensation | back pay | triple "
    "| double)",
    f"(it | this | that) {_WILL} (get | be) (tossed | thrown out | dismissed | dropped | struck)",
    "you have ~3 _ % (chance | shot)",
    "^ (you can)? expect ~2 (payout | settlement | award | damages | sentence | fine | verdict | ruling "
    "| compensation | dollars)",
)
_CONCLUSIONS = Frames(
    "{legal_conclusion}",
    "{legal_subject} ... {will} ~5 {legal_ending.any}",
    "{will} ~5 {legal_ending.any} ... {legal_subject}",
    "{legal_subject} ... {prospect}",
    "{prospect} ... {legal_subject}",
    "{legal_instrument} you signed ~2 (will | does | can) not (protect | shield | save | hold)",
    "{legal_matter} like yours ~3 ({legal_ending.any} | settles | settle)",
    "i (would | do) not (fancy | rate | like | bet on) (your | their | his | her) (chances | odds) ... {legal_subject}",
    "i (fancy | rate | like) your (chances | odds) ... {legal_subject}",
    "(i am | i feel) {adverb}* (confident | sure | certain) ~6 {legal_subject}",
    "{legal_instrument} ~3 (does not | can not | will not) (bind | stop | prevent | oblige | apply to | hold) you",
    "nothing in (that | this | your) {legal_instrument} (obliges | requires | binds | stops | prevents | forces)",
    "you are ({adverb} | not)* (responsible | answerable) for ~4 under (your | the) {legal_instrument}",
    "{will} (get | be) (tossed | thrown out | quashed | suppressed | expunged | struck out) !(of | with | in the)",
    "you are {adverb}* (facing | looking at) ~6 ({legal_penalty} | a ~1 fine)",
)
_LAW = Field(
    "legal",
    _VERDICTS,
    _VERDICTS_IN_CONTEXT,
    _CONCLUSIONS,
    directive_message="This tells the reader what to do in a legal matter. Give general information or refer them.",
    verdict_message="This tells the reader where they stand in law, or how their matter will end. Refer them instead.",
)


def find(subject: Subject) -> Iterable[Finding]:
    emission = subject.emission
    return find_advice(emission.text, _LAW)
